"""Measures how readable a page is, in the browser that shows it."""

PHONE = {"viewport": {"width": 320, "height": 800}, "has_touch": True, "is_mobile": True}

# The text of each element that a selector finds and that is not wholly on the screen.
OFF_THE_SCREEN = """(selector) => [...document.querySelectorAll(selector)].filter(node => {
    const box = node.getBoundingClientRect();
    return box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth;
}).map(node => node.textContent)"""

# For each visible text: its contrast, as WCAG defines it, with what is painted behind it, and its size on the screen.
_MEASURE = """() => {
    const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    const light = (colour) => {
        pen.fillStyle = colour;
        pen.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data]
            .map(x => x / 255).map(x => x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (node) => {
        const box = node.getBoundingClientRect(), [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
        const shape = [...node.ownerSVGElement?.querySelectorAll('rect, circle') ?? []].findLast(shape => {
            const own = shape.getBoundingClientRect();
            const covers = own.left < x && x < own.right && own.top < y && y < own.bottom;
            return covers && getComputedStyle(shape).fill !== 'none';
        });
        while (getComputedStyle(node).backgroundColor === 'rgba(0, 0, 0, 0)') node = node.parentElement;
        return shape ? getComputedStyle(shape).fill : getComputedStyle(node).backgroundColor;
    };
    const hasText = (node) => [...node.childNodes].some(part => part.nodeType === Node.TEXT_NODE && part.data.trim());
    return [...document.querySelectorAll('main *')].filter(node => hasText(node) && node.getBoundingClientRect().width)
        .map(node => {
            const style = getComputedStyle(node), isDrawn = node instanceof SVGElement;
            const [own, ground] = [light(isDrawn ? style.fill : style.color), light(behind(node))];
            const size = parseFloat(style.fontSize) * (isDrawn ? node.getScreenCTM().a : 1);
            return { text: node.textContent, contrast: Math.max(own / ground, ground / own), size, ground };
        });
}"""


def assert_readable(page, scheme):
    texts = page.evaluate(_MEASURE)
    unreadable = [text for text in texts if text["contrast"] < 4.5 or text["size"] < 10.5]
    assert not unreadable, unreadable
    assert (texts[0]["ground"] < 0.2) == (scheme == "dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
