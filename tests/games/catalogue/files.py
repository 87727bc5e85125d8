"""Small files of every kind that the catalogue reads, made on the spot."""

import io
import zipfile
from xml.sax.saxutils import escape

import pypdfium2

RULES = [
    "Le Phare des Brumes",
    "2 à 5 joueurs, à partir de 9 ans",
    "Chaque gardien allume une lanterne, puis il avance sa barque.",
    "Le premier qui ramène trois cormorans au port gagne la partie.",
    "Quand la marée monte, toutes les barques reculent vers la plage.",
    "Un gardien qui perd sa rame doit attendre le tour suivant.",
    "Mélangez les cartes et posez la pioche au milieu de la table.",
    "Les mouettes volent les poissons des joueurs les plus distraits.",
]
# Not the gîte's own words: a wording that the code has never seen.
ADVERT = [
    "Des collectionneurs vous offrent cette notice.",
    "Passez donc un week-end à Sologny, près de Cluny !",
    "Notre gîte, l'Escale à jeux, se loue pour 2 à 15 personnes,",
    "à 1h30 de Dijon, avec sa piscine à balles.",
    "Réservez sur escaleajeux.fr",
]


def pdf(*pages):
    """A PDF with a text layer. Each page is a list of lines, the first in large type."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>"
        % (len(pages), b" ".join(b"%d 0 R" % (4 + 2 * n) for n in range(len(pages)))),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for lines in pages:
        shown = b"".join(
            b"/F %d Tf 0 -30 Td <%s> Tj " % (16 if n else 26, line.encode("cp1252").hex().encode())
            for n, line in enumerate(lines)
        )
        stream = b"BT 40 800 Td " + shown + b"ET"
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Length %d>>stream\n%s\nendstream" % (len(stream), stream),
        ]
    body = b"".join(b"%d 0 obj%s endobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def locked_pdf():
    """Its password entries match no password, not even the empty one."""
    entry = b"<" + b"5a" * 32 + b">"
    lock = b"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O%s/U%s>>" % (entry, entry)
    return pdf(RULES).replace(b"/Root 1 0 R", b"/Root 1 0 R" + lock)


def scan(*pages, turn=0, form="PDF"):
    """The same pages as pictures, with no text, turned anticlockwise."""
    drawn = (
        page.render(scale=2, grayscale=True).to_pil() for page in pypdfium2.PdfDocument(pdf(*pages))
    )
    first, *others = (picture.rotate(turn, expand=True) for picture in drawn)
    data = io.BytesIO()
    first.save(data, form, save_all=form == "PDF", append_images=others)
    return data.getvalue()


def archive(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as made:
        for name, content in members.items():
            made.writestr(name, content)
    return data.getvalue()


def xlsx(rows, more=""):
    """A cell is a text, a number, or ("date", its serial number)."""

    def cell(value):
        if isinstance(value, tuple):
            return f'<c s="1"><v>{value[1]}</v></c>'
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="r" Type="%s" Target="%s"/></Relationships>'
    return archive(
        {
            "_rels/.rels": link % (f"{kinds}/officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{kinds}"><sheets>'
            '<sheet name="Jeux" sheetId="1" r:id="r"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": link % (f"{kinds}/worksheet", "sheet1.xml"),
            "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/>'
            "</cellXfs></styleSheet>",
            "xl/sheet1.xml": f"<worksheet><sheetData>{data}{more}</sheetData></worksheet>",
        }
    )


def ods(**sheets):
    def table(name, rows):
        cell = '<table:table-cell office:value-type="string"><text:p>%s</text:p></table:table-cell>'
        lines = ("".join(cell % escape(value) for value in row) for row in rows)
        body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
        return f'<table:table table:name="{name}">{body}</table:table>'

    tables = "".join(table(name, rows) for name, rows in sheets.items())
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{tables}</office:document-content>",
        }
    )
