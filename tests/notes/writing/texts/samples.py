import io

from PIL import Image


def png(size=(40, 30), image_format="PNG"):
    content = io.BytesIO()
    Image.new("RGB", size, "teal").save(content, image_format)
    return content.getvalue()
