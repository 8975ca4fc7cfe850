"""The parts of a worked example on backpropagation."""
