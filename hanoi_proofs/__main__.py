"""The entry point of `hanoi-proofs` and of `python -m hanoi_proofs`."""

import gc
import sys

_NEED_A_WORKER = ("prove", "table", "formula", "verify", "export", "cite", "report")


def main() -> None:
    """The worker loads its libraries while the command loads its own."""
    if sys.argv[1:] and sys.argv[1] in _NEED_A_WORKER and "--help" not in sys.argv:
        from hanoi_proofs.prover.workers.process import start_early

        start_early()
    gc.disable()  # Loading makes many objects and no garbage.
    from hanoi_proofs import cli

    gc.freeze()
    gc.enable()
    cli.main()


if __name__ == "__main__":
    main()
