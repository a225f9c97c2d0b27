import sys

target = int(open(sys.argv[1]).read())
parts = [int(word) for word in open(sys.argv[2]).read().split()]
if sum(parts) != target:
    sys.exit("the parts do not add up")
