"""A short text in Chinese and in Japanese, to print and to wrap."""

from typing import NamedTuple


class Text(NamedTuple):
    title: str
    sections: dict[str, list[str]]


TEXTS = {
    "zh": Text(
        "潮汐入门",
        {
            "第一章 潮汐的成因": [
                "潮汐是海水在月球和太阳的引力作用下产生的周期性涨落。月球离地球较近，"
                "所以它的作用比太阳大得多。大多数海岸每天有两次高潮和两次低潮。",
                "当太阳、月球和地球排成一条直线时，两种力量相加，海水涨得最高，"
                "这种现象称为大潮。一个星期以后，两种力量互相抵消，便出现小潮。",
            ],
            "第二章 潮汐的利用": [
                "在潮差很大的海湾，人们修建水坝，让海水在涨潮和落潮时推动水轮机发电。"
                "这种电站不烧燃料，发电的时间也可以在许多年以前准确地算出来。",
            ],
            "参考文献": ["［一］海洋学会：《潮汐表》，青岛，一九八七年", "［二］《海岸工程》，第十二卷"],
        },
    ),
    "ja": Text(
        "潮汐の話",
        {
            "第1章 潮汐の原因": [
                "潮汐とは、月と太陽の引力によって海面が周期的に上下する現象である。"
                "月は地球に近いため、その働きは太陽よりもずっと大きい。",
                "太陽と月と地球が一直線に並ぶと二つの力が重なり、海面の動きは最も大きくなる。"
                "これを大潮と呼ぶ。その一週間後には力が打ち消し合い、小潮となる。",
            ],
            "第2章 潮汐の利用": [
                "干満の差が大きい湾ではダムを築き、出入りする海水でタービンを回して発電する。"
                "燃料がいらず、発電できる時刻も何年も前から正確に計算できる。",
            ],
            "参考文献": ["［一］海洋学会『潮汐表』東京、一九八七年", "［二］『海岸工学』第十二巻"],
        },
    ),
}
_STYLE = "body { font: 11pt / 1.6 serif; width: 24em } p { margin: 0; text-indent: 2em; text-align: justify }"


def as_html(code, wrap=str):
    text = TEXTS[code]
    body = "".join(
        f"<h2>{heading}</h2>" + "".join(f"<p>{wrap(words)}</p>" for words in paragraphs)
        for heading, paragraphs in text.sections.items()
    )
    return f'<html lang="{code}"><meta charset="utf-8"><style>{_STYLE}</style><h1>{text.title}</h1>{body}'
