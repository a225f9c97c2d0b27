"""From the leaves up, an edge that is still dark gets a lantern at its upper end."""

n = int(input())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours[u].append(v)
    neighbours[v].append(u)

parent = {1: 0}
order = [1]
for vertex in order:
    for child in neighbours[vertex]:
        if child not in parent:
            parent[child] = vertex
            order.append(child)

lit: set[int] = set()
for vertex in reversed(order[1:]):
    if vertex not in lit:
        lit.add(parent[vertex])
print(len(lit))
