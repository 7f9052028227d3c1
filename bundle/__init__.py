"""Makes the bundle that runs without Python. build.spec and `run.py build` use these parts."""
