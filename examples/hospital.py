"""Collider bias: a drug and an injury are unrelated, but not among those who are in hospital."""

import perpend as pp

cpts = {"Drug": 0.2, "Injury": 0.1, "Hosp | Drug, Injury": [0.02, 0.6, 0.3, 0.7]}
everyone = pp.BayesianNetwork(cpts)
patients = pp.BayesianNetwork(cpts, selected="Hosp")

for name, model in (("everyone", everyone), ("patients", patients)):
    table = pp.sample(model, 20_000, seed=1)
    drug, injured = table["Drug"] == "1", table["Injury"] == "1"
    print(
        f"Among {name}, {injured[drug].mean():.0%} of those on the drug are injured,"
        f" and {injured[~drug].mean():.0%} of the others."
    )

print()
print(pp.explain(patients, "Drug", "Injury"))
