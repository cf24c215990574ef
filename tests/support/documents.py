"""Documents for tests, made in each format, and a help centre on the loopback address."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from aiohttp import web
from aiohttp.test_utils import TestServer
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

REPAIRS = """# Repairs

## Repair warranty

Every repair is guaranteed for 12 months, covering the parts we fitted and our labour.

## Diagnostic fee

Diagnosis costs £25. We take it off the bill if you go ahead with the repair.

## Opening hours

We are open Monday to Friday from 9:00 to 18:00. We are closed on Sundays.
"""

HANDBOOK = """# IT handbook

## Set up the VPN on Windows

1. Open Company Portal and install **GlobalProtect**.
2. Enter `vpn.example.com` as the portal address.
3. Sign in with your work email.

## Set up the VPN on a Mac

1. Open Self Service and install **GlobalProtect**.
2. Allow the system extension under Privacy & Security.

## Reset your password

1. Go to https://id.example.com/reset.
2. Enter your work email and the code that we text you.

## Guest Wi-Fi

Visitors join the network Example-Guest. Reception hands out a voucher that lasts for one day.
"""


def paragraph(text, style="BodyText"):
    return Paragraph(text, getSampleStyleSheet()[style])


def pdf(*parts, **options):
    """Each page has a running head and a number."""

    def decorate(canvas, document):
        canvas.drawString(72, 810, "Acme Ltd, all rights reserved")
        canvas.drawString(72, 30, f"Page {document.page}")

    out = BytesIO()
    SimpleDocTemplate(out, **options).build(list(parts), decorate, decorate)
    return out.getvalue()


def zipped(files):
    out = BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def page(title, *links):
    menu = "".join(f'<a href="{link}">Go</a>' for link in links)
    return f"<nav>{menu}</nav><main><h1>{title}</h1><p>All about {title}.</p></main>"


class HelpCentre(TestServer):
    """`pages` maps a path to its text, to a status, or to `("moved", address)`."""

    def __init__(self):
        self.pages, self.asked = {}, []
        app = web.Application()
        app.router.add_get("/{path:.*}", self._answer)
        super().__init__(app, host="127.0.0.1")

    def at(self, path):
        return str(self.make_url(path))

    async def _answer(self, request):
        self.asked.append(request.path)
        match self.pages.get(request.path, 404):
            case int(status):
                return web.Response(status=status)
            case ("moved", address):
                return web.Response(status=302, headers={"Location": address})
            case body:
                return web.Response(body=body, content_type="text/html")
