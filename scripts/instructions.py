"""What every notebook tells the student about saving, restarting and loops that never end."""

IN_JUPYTER_OR_COLAB = (
    "**If Python restarts,** as Colab does after a pause, it forgets everything. Click on the cell "
    "that you had reached, and choose *Runtime > Run before* in Colab, or *Run > Run All Above "
    "Selected Cell* in JupyterLab."
)
