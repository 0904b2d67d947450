"""What every notebook tells the student about saving, restarting and loops that never end."""

IN_JUPYTER_OR_COLAB = """\
**Keep your work.** In Colab, choose *File > Save a copy in Drive* before you type. In JupyterLab, \
choose *File > Save Notebook* after each task.

**If a cell never ends,** press the stop button ■. Correct your code, and run the cell again.

**If Python restarts,** as Colab does after a pause, your text stays, but Python forgets what you \
ran. First click on the cell that you had reached. Then choose *Runtime > Run before* in Colab, or \
*Run > Run All Above Selected Cell* in JupyterLab."""

IN_A_BROWSER = """\
**Your work is saved every few seconds,** but only in this browser. To keep a copy or to hand it \
in, choose *File > Download*.

**If a cell never ends,** choose *Kernel > Restart Kernel*, and press *Restart*. Correct your code \
before you run it again.

**After a restart or a reload,** your text stays, but Python forgets what you ran. First click on \
the cell that you had reached. Then choose *Run > Run All Above Selected Cell*.

**To get a corrected lesson,** choose *File > Rename*, and give this copy a new name. Then open \
the lesson again from the course's site. Your own copy is under *File > Open*."""
