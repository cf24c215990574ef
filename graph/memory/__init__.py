"""What is remembered of a customer, who may hear it, and how it is taken back."""
