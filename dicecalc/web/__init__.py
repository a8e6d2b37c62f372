"""Pages, forms and charts, and the words for what the other two packages return."""
