"""Points, values and scalars with operators.

An operator in `elements` only makes a node of an `expressions` graph. When a result is needed,
`planning` flattens the graph into rounds of linear combinations of `operands`, and `evaluation`
sends each round as one batch. All three groups are written additively here.
"""
