"""Ways in which move lists are written. Each takes the moves as (disk, source, target), with pegs from 0."""

import json


def each(template, pegs="ABCDEFGH", joiner="\n", around="{}", disk_from=1):
    def write(moves):
        lines = (
            template.format(k=k, d=disk - 1 + disk_from, p=pegs[p], q=pegs[q])
            for k, (disk, p, q) in enumerate(moves, 1)
        )
        return around.replace("{}", joiner.join(lines)).replace("{count}", str(len(moves)))

    write.names_disks = "{d}" in template
    write.first_peg = {"0": 0, "1": 1}.get(pegs[0][-1])
    write.first_disk = disk_from
    write.most_pegs = len(pegs)
    return write


def as_json(item, pegs="ABCDEFGH", **options):
    def write(moves):
        return json.dumps([item(disk, pegs[p], pegs[q]) for disk, p, q in moves], **options)

    write.names_disks, write.first_peg, write.first_disk, write.most_pegs = True, 0 if pegs[0] == 0 else None, 1, 8
    return write


FROM_0, FROM_1, LOWER = "01234567", "12345678", "abcdefgh"
SIDES = ("left", "middle", "right")

STYLES = {
    "solve": each("{d} {p}->{q}", LOWER),
    "English": each("Move disk {d} from {p} to {q}."),
    "English, lower case": each("move a disk from {p} to {q}", LOWER),
    "English, numbered pegs": each("Move disk {d} from peg {p} to peg {q}", FROM_1),
    "roles as labels": each("Move disk {d} from source {p} to destination {q}"),
    "target first": each("Disk {d} goes to rod {q} from rod {p}"),
    "disk last": each("{p} --> {q} (disk {d})", FROM_0),
    "third person": each("Disk {d} moves from tower {p} to tower {q}"),
    "with the spare named": each("Move disk {d} from {p} to {q} using the other peg"),
    "one paragraph": each("Move disk {d} from {p} to {q}.", joiner=" "),
    "one paragraph, numbered pegs": each("Move disk {d} from {p} to {q}.", FROM_1, joiner=" "),
    "Spanish": each("Mover disco {d} de {p} a {q}"),
    "Spanish, lower case": each("mueve el disco {d} de {p} a {q}", LOWER),
    "Italian": each("Sposta il disco {d} dal piolo {p} al piolo {q}", FROM_1),
    "French": each("Étape {k} : déplacer le disque {d} de {p} à {q}"),
    "German": each("{k}. Zug: Lege Scheibe {d} von Stab {p} auf Stab {q}"),
    "Russian": each("Переместить диск {d} со стержня {p} на стержень {q}", FROM_1),
    "Turkish": each("{d} numaralı diski {p}'den {q}'ye taşı"),
    "Finnish": each("Siirrä levy {d} tangosta {p} tankoon {q}"),
    "Arabic": each("انقل القرص {d} من {p} إلى {q}"),
    "Hindi": each("डिस्क {d} को {p} से {q} पर ले जाएं"),
    "Chinese": each("第{k}步：把{d}号盘从{p}柱移到{q}柱"),
    "Japanese, full width": each("円盤{d}を{p}から{q}へ移動", "ＡＢＣＤＥＦＧＨ"),
    "Japanese, numbered pegs": each("{k}手目: {p}から{q}へ円盤{d}を移動", FROM_1),
    "Vietnamese": each("Chuyển đĩa {d} từ cọc {p} sang cọc {q}"),
    "German towers": each("Bewege Scheibe {d} von Turm {p} nach Turm {q}"),
    "YAML": each("- disk: {d}\n  from: {p}\n  to: {q}"),
    "Lisp": each("({p} . {q})", FROM_1, joiner=" ", around="({})"),
    "Korean": each("{d}번 원반을 {p}에서 {q}로 이동"),
    "arrows": each("{p}→{q}", joiner=", "),
    "arrows, spaces only": each("{p}->{q}", joiner=" "),
    "arrows between numbers": each("{d}:{p}->{q}", FROM_1, joiner="; "),
    "backward arrows": each("{q} <- {p}"),
    "TeX": each(r"{k}. $\text{{{p}}} \rightarrow \text{{{q}}}$"),
    "letter pairs": each("{p}{q}", joiner=" "),
    "dashes": each("{p}-{q}", FROM_1, joiner=", "),
    "pairs, count first": each("{p} {q}", FROM_1, around="{count}\n{}\n"),
    "pairs, count last": each("{p} {q}", FROM_0, around="{}\nTotal moves: {count}\n"),
    "triples, disks from 0": each("{d} {p} {q}", FROM_0, disk_from=0),
    "steps and triples": each("{k}\t{d}\t{p}\t{q}", FROM_1),
    "step of total": each("Move {k}/99: {p} => {q}"),
    "brackets": each("[{p} {q}]"),
    "tuples": each("('{p}', '{q}')", joiner=", ", around="[{}]"),
    "numbered tuples": each("{k}. ({p}, {q})", FROM_0),
    "nested tuples": each("({d}, ({p}, {q}))", FROM_0, joiner=", ", around="[{}]"),
    "calls": each("move({d}, {p}, {q});"),
    "Python, commented": each("    [{d}, {p}, {q}],  # step {k}", FROM_0, around="```python\nmoves = [\n{}\n]\n```"),
    "strings": each('"{p}->{q}"', joiner=", ", around="[{}]"),
    "JSON triples": as_json(lambda *move: move, range(8)),
    "JSON triples, indented": as_json(lambda *move: move, range(8), indent=2),
    "JSON objects": as_json(lambda d, p, q: {"to": q, "from": p, "disk": d}),
    "JSON objects, indented": as_json(lambda d, p, q: {"source": p, "target": q, "disk": d}, range(8), indent=1),
    "CSV with a header": each("{q},{p},{d}", FROM_1, around="to,from,disk\n{}"),
    "CSV with semicolons": each("{d};{p};{q}", FROM_1),
    "Markdown table": each("| {k} | {d} | {p} | {q} |", around="| Step | Disk | From | To |\n|---|---|---|---|\n{}"),
    "table with the state": each(
        "| {k} | {p} → {q} | 3, 2 | - | 1 | |",
        "ABC",
        around="| Step | Move | A | B | C | Note |\n| 0 | Start |||||\n{}",
    ),
    "table with prose": each(
        "│ {q} │ {p} │ {d} │ All is ready for disk 2 on A │", around="│ To │ From │ Disk │ Effect │\n├──┼──┤\n{}"
    ),
    "JSON objects with prose": as_json(
        lambda d, p, q: {"disk": d, "why": 'Frees <b>"A"</b>', "from": p, "to": q}, indent=2
    ),
    "JSON keys in camel case": as_json(lambda d, p, q: {"destPeg": q, "disk": d, "srcPeg": p}),
    "a sentence for the disk": each("{k}. Pick up disk {d}. Move it from {p} to {q}."),
    "number after the pegs": each("Move {p} to {q} piece {d}", FROM_1),
    "Markdown list": each("- **Step {k}:** Move disk `{d}` from **{p}** to **{q}**"),
    "Markdown headings": each("### Step {k}: Move disk {d} from {p} to {q}\nThat frees another one."),
    "HTML": each("<li>Move disk <b>{d}</b> from {p} -&gt; {q}</li>", around="<ol>\n{}\n</ol>"),
    "colours": each("\x1b[32m{p}\x1b[0m -> \x1b[1;31m{q}\x1b[0m"),
    "sides": each("Move disk {d} from the {p} peg to the {q} peg", SIDES),
    "PDDL with pegs": each("(move d{d} peg{p} peg{q})", FROM_1, around="{}\n; cost = {count} (unit cost)"),
    "a prompt": each("{p} -> {q}", around="Enter the number of disks: {}"),
    "prose around": each(
        "{k}. Move disk {d} from {p} to {q}",
        around="Sure! To move all disks from A to C, using B as a spare, here's a way:\n\n{}\n\n"
        "That takes {count} moves, i.e. a minimum. The tower went from A to C.",
    ),
    "a draft": each(
        "[{d}, {p}, {q}]", FROM_0, ", ", "Maybe [[1, 0, 1], [1, 1, 2]]? Wait...\n**Final answer:** moves = [{}]"
    ),
}
