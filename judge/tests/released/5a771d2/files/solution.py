with open("fence.in") as given, open("fence.out", "w") as out:
    print(sum(map(int, given.read().split()[1:])), file=out)
