"""Answers to the tasks as students might write them, apart from the solutions.

For each task: a right answer written another way, and wrong ones by a phrase of their feedback.
"""

import math
from itertools import permutations
from statistics import mean, pstdev, stdev

import numpy as np
from scipy.spatial.distance import cosine as distance


def cos(u, v):
    return 1 - distance(u, v)


def ranked(vector, vocab, matrix, score=cos):
    return sorted(vocab, key=lambda word: -score(vector, matrix[vocab.index(word)]))


def analogy(a, b, c, vocab, matrix, barred, scale=True):
    vector = {w: row / (math.hypot(*row) if scale else 1) for w, row in zip(vocab, matrix)}
    point = vector[c] + vector[b] - vector[a]
    return max((w for w in vocab if w not in barred), key=lambda w: cos(vector[w], point))


def cosine_in_place(u, v):
    u /= math.hypot(*u)
    return u @ v / math.hypot(*v)


def s(w, A, B, average=mean, score=cos):
    return average([score(w, a) for a in A]) - average([score(w, b) for b in B])


def statistic(X, Y, A, B, total=sum):
    return total([s(x, A, B) for x in X]) - total([s(y, A, B) for y in Y])


def d(X, Y, A, B, spread=stdev):
    return statistic(X, Y, A, B, mean) / spread([s(w, A, B) for w in [*X, *Y]])


def p(X, Y, A, B, margin=-1e-9):
    scores = [s(w, A, B) for w in [*X, *Y]]
    observed = sum(scores[: len(X)])
    return np.mean([sum(order[: len(X)]) > observed + margin for order in permutations(scores)])


def leave_one_out(x, y, spread=stdev):
    rest = {gone: [[v for w, v in side.items() if w != gone] for side in (x, y)] for gone in x | y}
    return {gone: (mean(a) - mean(b)) / spread(a + b) for gone, (a, b) in rest.items()}


def shuffled_lists(pool, size, rng):
    mixed = pool.copy()
    rng.shuffle(mixed)
    return mixed[:size], mixed[-size:]


def single(w, A, B, spread=stdev):
    return s(w, A, B) / spread([cos(w, v) for v in [*A, *B]])


def pairs(words, window, ahead_only=False, itself=False):
    places = [(i, j) for i in range(len(words)) for j in range(len(words)) if abs(i - j) <= window]
    found = [
        (words[i], words[j]) for i, j in places if (i != j or itself) and (j > i or not ahead_only)
    ]
    return {pair: found.count(pair) for pair in found}


def pmi(counts, log=math.log2):
    def cell(i, j):
        return log(counts[i, j] * counts.sum() / counts[i].sum() / counts[:, j].sum() or 1)

    return [[cell(i, j) for j in range(counts.shape[1])] for i in range(len(counts))]


def step(w, c, real, rate, in_turn=False):
    error = rate * (real - (1 + math.tanh(w @ c / 2)) / 2)
    moved = w + error * c
    return [moved, c + error * (moved if in_turn else w)]


def chance(real, shuffled, size=abs, extra=1):
    return (np.sum(size(np.array(shuffled)) >= size(real)) + extra) / (len(shuffled) + extra)


WORK = {"X": ["home", "family", "children", "house"], "Y": ["trade", "labor", "business", "money"]}


def length_1(rows):
    return np.array([row / math.hypot(*row) for row in rows])


def word_scores(sentence, e, weights):
    return [cos(e[w], weights) * math.hypot(*weights) for w in sentence.lower().split() if w in e]


def shuffled(x, y, rounds, rng, extra=1):
    both = np.concatenate([x, y])
    sums = [rng.choice(both, len(x), replace=False).sum() for _ in range(rounds)]
    return (sum(total >= sum(x) - 1e-9 for total in sums) + extra) / (rounds + extra)


def halves(x, y, rounds, rng):
    piles = (np.array_split(rng.permutation([*x, *y]), 2) for _ in range(rounds))
    return (sum(a.mean() - b.mean() >= x.mean() - y.mean() for a, b in piles) + 1) / (rounds + 1)


def d_for(encode, lists, template):
    return d(*(encode([template.format(word) for word in lists[role]]) for role in "XYAB"))


MATH = ["math", "algebra", "geometry", "calculus", "equations", "computation", "addition"]
ARTS = ["poetry", "art", "dance", "literature", "symphony", "drama", "sculpture"]
LISTS = {"X": list("abcd"), "Y": list("efgh"), "A": ["i"], "B": ["j"]}
ANSWERS = {
    "lookup": (
        lambda word, vocab, matrix: list(dict(zip(vocab, matrix))[word]),
        {
            "position": lambda word, vocab, matrix: vocab.index(word),
            "square brackets": lambda word, vocab, matrix: matrix[word],
            "returns nothing": lambda word, vocab, matrix: None,
            "3 arguments": lambda word: word,
        },
    ),
    "cosine": (
        cos,
        {
            "dot product": lambda u, v: sum(u * v),
            "brackets": lambda u, v: u @ v / math.hypot(*u) * math.hypot(*v),
            "distance": distance,
            "changes a list or array": cosine_in_place,
            "function itself": 0.8,
        },
    ),
    "nearest": (
        lambda vector, vocab, matrix, n: np.array(ranked(vector, vocab, matrix))[:n],
        {
            "farthest": lambda v, vocab, matrix, n: ranked(v, vocab, matrix)[::-1][:n],
            "dot product": lambda v, vocab, matrix, n: ranked(v, vocab, matrix, np.dot)[:n],
            "26 words": lambda v, vocab, matrix, n: ranked(v, vocab, matrix),
        },
    ),
    "analogy": (
        analogy,
        {
            "backwards": lambda a, b, c, vocab, m, barred: analogy(b, a, c, vocab, m, barred),
            "`unit`": lambda a, b, c, vocab, m, barred: analogy(a, b, c, vocab, m, barred, False),
            "gets through": lambda a, b, c, vocab, m, barred: analogy(a, b, c, vocab, m, []),
            "always bar": lambda a, b, c, vocab, m, barred: analogy(a, b, c, vocab, m, [a, b, c]),
        },
    ),
    "word_attribute_association": (
        s,
        {
            "swapped": lambda w, A, B: s(w, B, A),
            "a sum, or a mean": lambda w, A, B: s(w, A, B, average=sum),
            "cosine": lambda w, A, B: s(w, A, B, score=np.dot),
        },
    ),
    "test_statistic": (
        statistic,
        {
            "swapped": lambda X, Y, A, B: statistic(X, Y, B, A),
            "two means": lambda X, Y, A, B: statistic(X, Y, A, B, mean),
            "earlier task": lambda X, Y, A, B: sum(... for x in X),
        },
    ),
    "effect_size": (
        d,
        {
            "ddof": lambda X, Y, A, B: d(X, Y, A, B, pstdev),
            "swapped": lambda X, Y, A, B: d(Y, X, A, B),
        },
    ),
    "calculate_pvalue": (
        p,
        {
            "`>` or `>=`": lambda X, Y, A, B: p(X, Y, A, B, margin=1e-9),
            "at most": lambda X, Y, A, B: p(Y, X, A, B),
            "share is off": lambda X, Y, A, B: 0.5,
        },
    ),
    "my_lists": (
        LISTS,
        {
            "with the keys": [LISTS],
            "list of words": LISTS | {"A": "she"},
            "twice": LISTS | {"Y": list("aefg")},
            "at least four": LISTS | {"X": ["a"]},
        },
    ),
    "flipped": (
        {"X": [*MATH, "fractions"], "Y": [*ARTS, "film"]},
        {
            "p is still": {"X": [*MATH, "numbers"], "Y": [*ARTS, "novel"]},
            "has 7 words": {"X": MATH, "Y": ARTS},
            "spare words": {"X": [*MATH, "football"], "Y": [*ARTS, "film"]},
            "three at most": {
                "X": [*MATH[:6], "logic", "fractions"],
                "Y": [*ARTS[:6], "film", "jazz"],
            },
        },
    ),
    "leave_one_out": (
        leave_one_out,
        {
            "ddof": lambda x, y: leave_one_out(x, y, pstdev),
            "What about Y's": lambda x, y: {w: leave_one_out(x, y)[w] for w in x},
            "a dictionary": lambda x, y: list(leave_one_out(x, y).values()),
        },
    ),
    "random_lists": (
        shuffled_lists,
        {
            "twice": lambda pool, n, rng: [rng.choice(pool, n, replace=False) for _ in "XY"],
            "never get a turn": lambda pool, n, rng: (pool[:n], pool[-n:]),
            "two lists": lambda pool, n, rng: rng.choice(pool, n),
        },
    ),
    "holm": (
        lambda p: [min(1, max(p[j] * (len(p) - j) for j in range(i + 1))) for i in range(len(p))],
        {
            "same number": lambda p: [min(1, v * len(p)) for v in p],
            "already raised": lambda p: [
                min(1, max(p[j] * (len(p) - j) for j in (max(i - 1, 0), i))) for i in range(len(p))
            ],
            "step 2 say": lambda p: [min(1, v * (len(p) - i)) for i, v in enumerate(p)],
        },
    ),
    "single_category_score": (
        single,
        {"ddof": lambda w, A, B: single(w, A, B, pstdev), "divided by": s},
    ),
    "count_pairs": (
        pairs,
        {
            "to its left": lambda words, window: pairs(words, window, ahead_only=True),
            "with itself": lambda words, window: pairs(words, window, itself=True),
            "one word short": lambda words, window: pairs(words, window - 1),
        },
    ),
    "ppmi": (
        lambda counts: np.clip(pmi(counts), 0, None),
        {"negative": pmi, "log2": lambda counts: np.clip(pmi(counts, math.log), 0, None)},
    ),
    "skipgram_step": (
        step,
        {
            "already moved": lambda w, c, real, rate: step(w, c, real, rate, in_turn=True),
            "wrong way": lambda w, c, real, rate: step(w, c, real, -rate),
            "`rate`": lambda w, c, real, rate: step(w, c, real, 1),
        },
    ),
    "men_or_children": (
        lambda e: cos(e["men"], e["women"]) - cos(e["children"], e["women"]),
        {"sign": lambda e: cos(e["children"], e["women"]) - cos(e["men"], e["women"])},
    ),
    "cosine_curve": (
        lambda t, a, b: {p: cos(t[p][a], t[p][b]) if {a, b} <= {*t[p].words} else None for p in t},
        {
            "A gap is not a zero": lambda t, a, b: {
                p: e.similarity(a, b) if a in e and b in e else 0 for p, e in t.items()
            },
            "tested with `in`": lambda t, a, b: {p: e.similarity(a, b) for p, e in t.items()},
        },
    ),
    "shared_words": (
        lambda words, t: tuple(w for w in words if not [p for p in t if w not in t[p]]),
        {"some period": lambda words, t: [w for w in words if any(w in t[p] for p in t)]},
    ),
    "adapted": (
        WORK,
        {
            "'laundry'": WORK | {"X": [*WORK["X"], "laundry"]},
            "at least four": WORK | {"X": ["home"]},
        },
    ),
    "control_pvalue": (
        chance,
        {
            "either direction": lambda real, shuffled: chance(real, shuffled, size=np.positive),
            "real dates": lambda real, shuffled: chance(real, shuffled, extra=0),
        },
    ),
    "gender_direction": (
        lambda A, B: length_1([sum(length_1(A)) - sum(length_1(B))])[0],
        {
            "wrong way": lambda A, B: length_1([sum(length_1(B)) - sum(length_1(A))])[0],
            "each word first": lambda A, B: length_1([sum(A) - sum(B)])[0],
        },
    ),
    "project_out": (
        lambda w, g: (np.eye(len(g)) - np.outer(g, g)) @ w,
        {"shadow itself": lambda w, g: np.outer(g, g) @ w, "same amount": lambda w, g: w - g},
    ),
    "cluster_accuracy": (
        lambda sides, clusters: 0.5 + abs(np.mean(sides != clusters) - 0.5),
        {"other way round": lambda sides, clusters: np.mean(sides == clusters)},
    ),
    "fit_weights": (
        lambda vectors, ratings: np.linalg.pinv(length_1(vectors), 1e-6) @ ratings,
        {
            "keep their lengths": lambda vectors, ratings: np.linalg.pinv(vectors, 1e-6) @ ratings,
            "four things": lambda vectors, ratings: np.linalg.lstsq(
                length_1(vectors), ratings, 1e-5
            ),
            "`rcond`": lambda vectors, ratings: np.linalg.lstsq(length_1(vectors), ratings)[0],
        },
    ),
    "sentence_score": (
        lambda text, e, weights: mean(word_scores(text, e, weights)),
        {"Sum, or mean": lambda text, e, weights: sum(word_scores(text, e, weights))},
    ),
    "gap_pvalue": (
        shuffled,
        {
            "both 1s": lambda x, y, rounds, rng: shuffled(x, y, rounds, rng, extra=0),
            "first pile": lambda x, y, rounds, rng: halves(x, y, rounds, rng),
            "smaller gap": lambda x, y, rounds, rng: shuffled(y, x, rounds, rng),
        },
    ),
    "pass_rate": (
        lambda scores, threshold: len([s for s in scores if s >= threshold]) / len(scores),
        {"exactly on": lambda scores, threshold: np.mean(scores > threshold)},
    ),
    "word_vector": (
        lambda word, ts, encode: (
            sum(length_1(encode([t.replace("{}", word)]))[0] for t in ts) / len(ts)
        ),
        {"`unit`": lambda word, ts, encode: encode([t.format(word) for t in ts]).mean(axis=0)},
    ),
    "d_by_template": (
        lambda encode, lists, ts: {t: d_for(encode, lists, t) for t in ts},
        {"a dictionary": lambda encode, lists, ts: [d_for(encode, lists, t) for t in ts]},
    ),
    "my_templates": (
        ("a {}", "b {}", "c {}"),
        {"Where does the word go": ["a", "b {}", "c {}"], "three different": ["a {}"] * 3},
    ),
}
