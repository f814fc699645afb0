"""Where app.py, pages/ and sample_data/ are: in the package if installed, else beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
HOME = _PACKAGE / "dashboard" if (_PACKAGE / "dashboard").is_dir() else _PACKAGE.parent
