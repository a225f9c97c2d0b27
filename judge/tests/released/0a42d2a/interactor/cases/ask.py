import sys

number = int(open(sys.argv[1]).read())
print(number, flush=True)
if int(input()) != abs(number):
    sys.exit("not the absolute value")
