# call: carry
def carry(n, here=0, there=2):
    if n == 1:
        print("Shift the smallest ring from post", here, "to post", there)
    else:
        carry(n - 1, here, 3 - here - there)
        print("Shift ring of width", n, "from post", here, "to post", there)
        carry(n - 1, 3 - here - there, there)
