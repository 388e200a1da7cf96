"""How hard the tests try. `HYPOTHESIS_PROFILE=thorough` asks more of more than the properties."""

import os

THOROUGH = os.environ.get("HYPOTHESIS_PROFILE") == "thorough"
