"""Characters that the typeface lacks and an icon can stand for."""

import unicodedata
from functools import lru_cache

from printables.drawing.icon_files import has_icon

_DRAWN_AS = """
    ♥❤❣💙💚💛💜🖤🧡💗💖 heart  ♡🤍 heart-outline  💔 heart-broken  ♠ cards-spade
    ♤ cards-spade-outline  ♦ cards-diamond  ♢ cards-diamond-outline  ♣ cards-club
    ♧ cards-club-outline  🂠🃏🎴 cards-playing  ★⭐🌟✭✮✯⋆ star  ☆✩✰ star-outline  ✪ star-circle
    ✦ star-four-points  ✧ star-four-points-outline  ✨ creation  ✱✲✳✴✶✷✸✹∗ asterisk
    ✓✔🗸 check-bold  ☑✅ checkbox-marked-outline  ✗✘✕✖❌⨯ close-thick  ☒❎ close-box-outline
    ➕✚ plus-thick  ➖ minus-thick  ❓❔ help  ❗❕ exclamation-thick  ⚠ alert  🚫⛔⊘⦸ cancel
    ♾ infinity  ⊕ plus-circle-outline  ⊖ minus-circle-outline  ⊗ close-circle-outline  ♻ recycle
    ●⬤⚫🔴🔵🟢🟡🟠🟣🟤 circle  ○◯⚪⭕ circle-outline  ◉◎⦿⊙ record-circle-outline
    ◐◑ circle-half-full  ◦▫ circle-small  ▪◾ square-medium  ■◼⬛█🟥🟦🟩🟨🟧🟪🟫 square
    □☐◻⬜ square-outline  ▲🔺 triangle  △ triangle-outline  ▼🔻 triangle-down
    ▽ triangle-down-outline  ▶►▸‣ play  ▷▻ play-outline  ◀◄◂ menu-left  ◁◅ menu-left-outline
    ▴ menu-up  ▾ menu-down  ◆⬥❖🔶🔷🔸🔹 rhombus  ◇⬦◈ rhombus-outline  ⬢⬣ hexagon
    ⬡ hexagon-outline  ⬟ pentagon  ⬠ pentagon-outline  ⬅ arrow-left-bold
    ➡⮕➔➜➝➞➤➢ arrow-right-bold  ⬆ arrow-up-bold  ⬇ arrow-down-bold  ⇐⟸ arrow-left-bold-outline
    ⇒⟹ arrow-right-bold-outline  ⇑ arrow-up-bold-outline  ⇓ arrow-down-bold-outline
    ⇔ arrow-left-right-bold-outline  ⟵ arrow-left  ⟶ arrow-right  ↔⟷⬌ arrow-left-right
    ↕⬍ arrow-up-down  ↖ arrow-top-left  ↗ arrow-top-right  ↘ arrow-bottom-right
    ↙ arrow-bottom-left  ⇄⇆⇋⇌ swap-horizontal  ⇅⇵ swap-vertical  ↻⟳↷⤵ rotate-right
    ↺⟲↶ rotate-left  ↩ arrow-u-left-top  ↪ arrow-u-right-top  🔄🔃🔁 sync  ↳ arrow-right-bottom
    ↵ arrow-left-bottom  🔀 shuffle  ⏩ fast-forward  ⏪ rewind  ⚀ dice-1-outline
    ⚁ dice-2-outline  ⚂ dice-3-outline  ⚃ dice-4-outline  ⚄ dice-5-outline  ⚅ dice-6-outline
    🎲 dice-multiple  ♚♔ chess-king  ♛♕ chess-queen  ♜♖ chess-rook  ♝♗ chess-bishop
    ♞♘ chess-knight  ♟♙ chess-pawn  ⚔ sword-cross  🗡 sword  🛡⛨ shield  🏹 bow-arrow  🔪 knife
    ⚒🛠 hammer-wrench  ⛏ pickaxe  💥 flare  🧨 firework  🎯 bullseye-arrow  ⌖ crosshairs
    ☠ skull-crossbones  ☢ radioactive  ☣ biohazard  ☭ hammer-sickle  🪖 hard-hat  🎖🏅🥇🥈🥉 medal
    ⚑🚩🏴 flag-variant  ⚐🏳 flag-variant-outline  🏁 flag-checkered  📢📣 bullhorn  ⚙ cog
    ⛓🔗 link-variant  ⚖ scale-balance  🪙 database  💰 sack  💵 cash  💎 diamond-stone
    🎁 gift  📦 package-variant-closed  🗝 key-variant  🔓 lock-open  📜 script-text
    📖📕📚 book-open-variant  ✉ email  ✂ content-cut  ✎✏ pencil  🔍🔎 magnify  💡 lightbulb
    🕯 candle  🧪⚗ flask  🪄 magic-staff  🎒 bag-personal  ⌛⏳ timer-sand  ⏰ alarm
    ⏱🕐 timer-outline  ♪🎵 music-note  ♫♬🎶 music  💬 message  💤 sleep  ⚡🗲ϟ lightning-bolt
    💧🩸 water  🌊 waves  ❄❅❆ snowflake  ☀☼🌞 white-balance-sunny  🌙☾☽ moon-waning-crescent
    💨🌬 weather-windy  🌪🌀 weather-tornado  🌧 weather-pouring  ☂☔ umbrella  🍃🌿 leaf  🌱 sprout
    🌳 tree  🌲 pine-tree  🍀☘ clover  🌾 barley  ✿❀🌸🌼 flower  ⛰🏔 image-filter-hdr
    🌍🌎🌏 earth  🪵 forest  🧱 wall  🏠 home  🏰 castle  ⚜ fleur-de-lis  ✝✞ cross  ☮ peace
    ♂ gender-male  ♀ gender-female  👤🧍 account  👥 account-multiple  🏃 run  🚶 walk
    👣 shoe-print  👢🥾 shoe-formal  👀 eye  ✋🖐🤚 hand-back-right  👊✊ boxing-glove
    💪 arm-flex  👍 thumb-up  👎 thumb-down  👉☞ hand-pointing-right  👈☜ hand-pointing-left
    🐾 paw  🙂☺😊 emoticon-happy-outline  😀😃😄😁 emoticon-outline  😂🤣 emoticon-lol-outline
    😉 emoticon-wink-outline  😎 emoticon-cool-outline  😐 emoticon-neutral-outline
    🙁☹😞 emoticon-sad-outline  😢😭 emoticon-cry-outline  😠😡 emoticon-angry-outline
    😈👿 emoticon-devil-outline  😵 emoticon-dead-outline  🎉 party-popper  🤖 robot  👽 alien
    🍎 food-apple  🍞 bread-slice  🍖🍗 food-drumstick  🍲 pot-steam  🍺 glass-mug-variant
    🍷 glass-wine  ☕ coffee  🩹 bandage  💉 needle  ⚰ coffin  🪦 grave-stone  🐴 horse-variant
    🐭🐁🐀 rodent  🍏 food-apple-outline
"""
_WORDS = _DRAWN_AS.split()
_ICONS = {c: icon for some, icon in zip(_WORDS[::2], _WORDS[1::2], strict=True) for c in some}
_TINTS = {
    "🔴🟥": "#d02020",
    "🔵🟦💙🔷🔹": "#1f62c9",
    "🟢🟩💚": "#24913a",
    "🟡🟨💛": "#e0b000",
    "🟠🟧🧡🔶🔸": "#ea7512",
    "🟣🟪💜": "#8337b5",
    "🟤🟫": "#7a5230",
}


def tint_for(character: str) -> str:
    """The colour of a symbol that only its colour tells from others, or nothing."""
    return next((tint for some, tint in _TINTS.items() if character in some), "")


@lru_cache(maxsize=4096)
def icon_for(character: str) -> str:
    """The name of the icon that draws the character, or nothing."""
    if character in _ICONS:
        return _ICONS[character]
    name = unicodedata.name(character, "")
    if "CIRCLED" in name:
        number = unicodedata.numeric(character, None)
        inside = f"alpha-{name.split()[-1].lower()}" if number is None else f"numeric-{number:g}"
        icon = f"{inside}-circle{'' if 'NEGATIVE' in name else '-outline'}"
    elif unicodedata.category(character) == "So":  # Many emoji have the name of an icon: ROCKET.
        icon = name.lower().removesuffix(" face").replace(" ", "-")
    else:
        return ""
    return icon if has_icon(icon) else ""
