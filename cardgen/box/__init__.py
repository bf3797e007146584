"""The tuck box: how large it must be, its net, its artwork and its sheets."""
