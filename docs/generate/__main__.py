from docs.generate import PAGES, regenerated

for page in PAGES:
    page.write_text(regenerated(page.read_text("utf-8")), "utf-8")
