"""The page simulator and the scripts that train the networks. Not part of the wheel."""
