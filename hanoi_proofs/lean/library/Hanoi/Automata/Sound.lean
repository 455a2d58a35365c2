import Hanoi.Automata.Linear
import Hanoi.Automata.Machine
import Hanoi.Automata.Product
import Hanoi.Automata.Projection
import Hanoi.Automata.Shortcuts
/-!
# The checker of automata

An untrusted program builds automata, and writes a certificate for each step. The kernel evaluates a check
on the certificate, and one of these theorems turns the passed check into a fact about all natural numbers.

| Step | Check | Theorem |
|---|---|---|
| a linear equation or inequality | `LinearCheck.lean` | `Automata.Linear.sound` |
| any other atom | `MachineCheck.lean` | `Machine.sound` |
| and, or, implies | `ProductCheck.lean` | `Automata.Product.sound` |
| there exists | `ProjectionCheck.lean` | `Automata.Projection.sound` |
| not | none | `Automaton.complement_iff_not` |

Nothing here is about the Tower of Hanoi.
-/
