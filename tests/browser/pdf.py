"""Writes a plain PDF with one section on each page."""

import textwrap


def page_stream(heading, paragraphs):
    lines = [f"BT 72 720 Td 15 TL /Bold 18 Tf ({heading}) Tj T* T* /Plain 11 Tf"]
    for paragraph in paragraphs:
        lines += [f"({line}) Tj T*" for line in textwrap.wrap(paragraph, 85)] + ["T*"]
    text = "\n".join([*lines, "ET"]) if paragraphs else PICTURE
    return f"<< /Length {len(text)} >>\nstream\n{text}\nendstream"


PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def pdf_of(sections, title, roman_pages=0, catalog=""):
    """The first pages may be labelled i, ii and so on. A section with no paragraphs is a scanned page."""
    labels = f"/PageLabels << /Nums [0 << /S /r >> {roman_pages} << /S /D >>] >>" if roman_pages else ""
    fonts = " ".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{face} >>"
        for name, face in (("Plain", "Helvetica"), ("Bold", "Helvetica-Bold"))
    )
    kids = " ".join(f"{4 + 2 * page} 0 R" for page in range(len(sections)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {labels} {catalog} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(sections)} /MediaBox [0 0 612 792] >>",
        f"<< /Title ({title}) >>",
    ]
    for heading, paragraphs in sections.items():
        contents = f"/Contents {len(objects) + 2} 0 R"
        objects.append(f"<< /Type /Page /Parent 2 0 R /Resources << /Font << {fonts} >> >> {contents} >>")
        objects.append(page_stream(heading or title, paragraphs))

    body, offsets = "%PDF-1.4\n", ""
    for number, source in enumerate(objects, 1):
        offsets += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{source}\nendobj\n"
    size = len(objects) + 1
    table = f"xref\n0 {size}\n0000000000 65535 f \n{offsets}"
    trailer = f"trailer\n<< /Size {size} /Root 1 0 R /Info 3 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + trailer).encode("ascii")
