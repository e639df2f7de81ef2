graph [
  directed 1
  node [
    id 0
    label "&#21560;&#28895;"
  ]
  node [
    id 1
    label "lung cancer"
  ]
  node [
    id 2
    label "xray"
  ]
  node [
    id 3
    label "gene"
    latent 1
  ]
  edge [
    source 0
    target 1
    mark "->"
  ]
  edge [
    source 0
    target 2
    mark "<->"
  ]
  edge [
    source 1
    target 2
    mark "->"
  ]
  edge [
    source 2
    target 0
    mark "<->"
  ]
  edge [
    source 3
    target 0
    mark "->"
  ]
]
