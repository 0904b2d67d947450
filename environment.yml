name: bias-ml-dh
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - jupyter
  - matplotlib-base
  - nbval
  - numpy
  - pandas
  - pooch
  - pyarrow
  - spacy
  - tqdm
  - pip
  - pip:
      - -e .[course]
