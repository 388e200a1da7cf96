"""Asking the routes of My box, as a screen does."""

import base64
import io

from PIL import Image

from companion.locale import translator
from companion.service.box import character_routes
from companion.service.request import REFEREE, Request
from companion.service.setup import form
from companion.store.tables import open_store


def photo(colour="red"):
    file = io.BytesIO()
    Image.new("RGB", (384, 384), colour).save(file, "JPEG")
    return "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode()


def save(title, **parts):
    return character_routes.save(REFEREE, Request(data={"title": title, **parts}))


def remembered():
    return {c["title"]: c for c in character_routes.remembered(REFEREE, Request())["characters"]}


def create(*seats, language="en", **more):
    request = Request(tr=translator(language), data={"seats": list(seats), **more})
    return open_store().load(form.create(REFEREE, request)["id"])
