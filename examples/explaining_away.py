"""Explaining away: once the house shakes, a quake makes a passing truck less likely."""

import perpend as pp

model = pp.BayesianNetwork(
    {"quake": 0.1, "truck": 0.1, "shake | quake, truck": [0.01, 0.9, 0.9, 0.99]}
)

for given in ({}, {"quake": 1}, {"shake": 1}, {"shake": 1, "quake": 1}, {"shake": 1, "quake": 0}):
    print(f"P(truck) = {pp.infer(model, given)['truck'][1]:.3f} given {given}")

print()
print(pp.explain(model, "quake", "truck", given="shake"))
