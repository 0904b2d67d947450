"""Run the command as `python -m bias_ml_dh_utils`."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
