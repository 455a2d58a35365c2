"""Fills the template of a self-contained page. Every value is escaped unless the template says otherwise."""

from hanoi_proofs.publish.figures import svg
from hanoi_proofs.publish.powers import split_powers


def render(package: str, **values: object) -> str:
    """The package has `templates/page.html`, which extends `base.html`."""
    import jinja2

    loader = jinja2.ChoiceLoader([jinja2.PackageLoader(name) for name in (package, "hanoi_proofs.publish")])
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html").render(values, palette=svg, split_powers=split_powers)
