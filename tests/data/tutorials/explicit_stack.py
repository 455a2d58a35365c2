# call: hanoi({n})
def hanoi(n):
    todo = [(n, "A", "C", "B")]
    while todo:
        size, src, dst, aux = todo.pop()
        if size == 1:
            print(f"{src} -> {dst}")
        else:
            todo.append((size - 1, aux, dst, src))
            todo.append((1, src, dst, aux))
            todo.append((size - 1, src, aux, dst))
