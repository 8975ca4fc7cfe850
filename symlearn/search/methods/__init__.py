"""The methods of proof, one kind of reasoning to a file. strategy.py puts them in order."""
