"""Small files made to order."""

import io
import zipfile
import zlib

from skimlight.readers.files import read_document

CONTAINER = (
    '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
    '<rootfile full-path="OPS/book.opf"/></rootfiles></container>'
)


def read(content, name="sample.txt"):
    return read_document(io.BytesIO(content.encode() if isinstance(content, str) else content), name)


def paragraphs(document):
    return [text for section in document.sections for text in section.paragraphs]


def headings(document):
    return [(section.level, section.heading) for section in document.sections[1:]]


def page_of(document, words):
    """The page on which `words` begin."""
    for number, section in enumerate(document.sections):
        for place, text in enumerate(section.paragraphs):
            if words in text:
                return document.page_at(
                    number, place, len(text[: text.index(words)].encode("utf-16-le")) // 2
                )
    raise AssertionError(f"{words!r} is not in the document")


def zip_of(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def epub_of(chapters, title="A Book", nav="", ncx="", extra=None):
    """The archive and the manifest list the chapters backwards: only the spine has their order."""
    files = {
        f"OPS/text/part {number}.xhtml": '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml">'
        f"<head><title/></head><body>{body}</body></html>"
        for number, body in reversed(list(enumerate(chapters)))
    }
    numbers = range(len(chapters))
    items = [
        f'<item id="c{n}" href="text/part%20{n}.xhtml" media-type="application/xhtml+xml"/>' for n in numbers
    ]
    if nav:
        items.append('<item id="nav" href="nav.xhtml" properties="nav"/>')
        files["OPS/nav.xhtml"] = f'<html xmlns:epub="http://www.idpf.org/2007/ops"><body>{nav}</body></html>'
    if ncx:
        items.append('<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>')
        files["OPS/toc.ncx"] = f'<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/">{ncx}</ncx>'
    spine = "".join(f'<itemref idref="c{number}"/>' for number in numbers)
    files["OPS/book.opf"] = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<metadata><dc:title>{title}</dc:title><dc:language>en</dc:language></metadata>"
        f"<manifest>{''.join(reversed(items))}</manifest><spine>{spine}</spine></package>"
    )
    return zip_of(
        {"mimetype": "application/epub+zip", "META-INF/container.xml": CONTAINER, **files, **(extra or {})}
    )


def text_at(x, y, text, size=10, font="Plain"):
    return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET\n"


def pdf_of(*pages, trailer="", catalog=""):
    """Each page is its drawing commands, perhaps deflated. PDFium rebuilds the missing xref table."""
    fonts = " ".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /Times-{face} >>"
        for name, face in (("Plain", "Roman"), ("Bold", "Bold"))
    )
    kids = " ".join(f"{3 + 2 * page} 0 R" for page in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>".encode(),
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 612 792] >>".encode(),
    ]
    for page in pages:
        stream = zlib.compress(page.encode()) if isinstance(page, str) else page
        entries = f"/Parent 2 0 R /Resources << /Font << {fonts} >> >> /Contents {len(objects) + 2} 0 R"
        objects.append(f"<< /Type /Page {entries} >>".encode())
        objects.append(
            b"<< /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream" % (len(stream), stream)
        )
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + f"trailer\n<< /Root 1 0 R {trailer} >>\n%%EOF\n".encode()


def deflated_spaces(megabytes):
    """After a full flush a block stands alone, so it can be repeated without compressing it again."""
    packer = zlib.compressobj()
    first, block = (packer.compress(b" " * 2**20) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + block * (megabytes - 1)
