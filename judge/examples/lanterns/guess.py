"""Wrong: it lights every second level of the tree."""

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

odd: set[int] = set()
for vertex in order:
    if parent[vertex] not in odd:
        odd.add(vertex)
print(min(len(odd), n - len(odd)))
