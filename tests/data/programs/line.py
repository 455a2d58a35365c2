# call: across({n}, "A", "C")
def across(n, source, target):
    if n:
        across(n - 1, source, target)
        print(source, "->", "B")
        across(n - 1, target, source)
        print("B", "->", target)
        across(n - 1, source, target)
