"""The headers that settle a column's role, in some common languages. They are spelled as fields are."""

from cardgen.loader.entry import word_set

TITLE = word_set("""
    title name card card_name cardname card_title titel kartenname karte titre nom carte título titulo
    nombre carta nome titolo naam nazwa název namn navn nimi название имя 名前 名称 名稱 カード名 タイトル
    이름
""")
TEXT = word_set("""
    text description desc effect effects ability abilities rules rule rules_text card_text cardtext
    oracle_text body content contents action beschreibung effekt fähigkeit regeltext texte effet texto
    descripción descripcion descrição efecto efeito testo descrizione effetto tekst beschrijving opis efekt
    popis текст описание эффект 効果 テキスト 説明 效果 描述 효과 설명
""")
FLAVOR = word_set("flavor flavour flavor_text flavour_text flavortext quote lore fluff zitat citation cita")
TYPE = word_set("""
    type card_type cardtype type_line category typ kartentyp kategorie catégorie categorie tipo categoría
    categoria тип 種類 タイプ 类型
""")
COST = word_set("cost mana mana_cost manacost kosten coût cout coste costo custo koszt стоимость コスト 费用")
COLOR = word_set("color colour farbe couleur colore cor kleur kolor цвет")
ART = word_set("""
    art artwork image img picture pic photo illustration icon icone image_file image_name filename file bild
    imagen imagem immagine afbeelding obraz картинка изображение 画像 图片
""")
#: Without its pictures, such a column has nothing to show.
PICTURE_FILE = word_set("image img image_file image_name filename file")
#: Columns of small whole numbers under these headers are the copies.
COUNT = word_set("""
    duplication duplicates dupes amount repeat repeats multiplier frequency freq cnt qnty qte qté in_deck
    card_count deck_count num_cards number_of_cards no_of_cards number_in_deck of_cards of_copies
    no_of_copies num_copies number_of_copies print_count how_many anzahl menge stück quantité quantite
    exemplaires nombre nb cantidad copias cópias quantidade quantità copie aantal ilość liczba počet antal
    количество кол_во 枚数 数量 張數 张数 수량
""")
#: Those of `COUNT` that a sum of money or a number on the card may have too.
VAGUE_COUNT = word_set("amount multiplier frequency freq menge nombre cantidad")
#: With a word of `COUNT` or `count`, these make a header such as `Count in deck`.
DECK = word_set("deck card cards total print karten cartes paquet cartas mazo carte mazzo talii колоде")
#: These may be the copies, or a number on the card.
MAYBE_COUNT = word_set("number num n no nr total")
#: Any header with one of these words is the designer's own, as is `Playtest feedback`.
REMARKS = word_set("""
    notes comment comments remark remarks todo feedback playtest playtesting playtester brief internal private
    dev thoughts ideas changelog email mail notiz notizen kommentar kommentare bemerkung bemerkungen anmerkung
    anmerkungen intern commentaire commentaires remarque remarques notas comentario comentarios uwagi заметки
    комментарий メモ 備考 备注
""")
DESIGNER = REMARKS | word_set("""
    note design_note designer_note to_do status done art_prompt image_prompt art_description art_direction
    id uid uuid guid slug key index idx card_id cardid url link
""")
FRONT = word_set("""
    question questions q front front_text front_side side_1 side_a term word words phrase prompt clue
    expression vocab vocabulary kanji hanzi frage vorderseite begriff wort vokabel recto mot terme pregunta
    anverso palabra término pergunta palavra domanda parola vraag woord pytanie słowo вопрос слово 問題 単語
    表 问题 单词 질문 단어
""")
BACK = word_set("""
    answer answers a back back_text back_side side_2 side_b definition meaning meanings translation solution
    correct_answer correct antwort rückseite bedeutung übersetzung lösung verso réponse reponse définition
    traduction respuesta reverso definición significado traducción resposta tradução risposta traduzione
    antwoord vertaling odpowiedź ответ перевод значение 答え 解答 意味 裏 答案 释义 정답 뜻
""")
#: Beside a question, these may be seen before the answer is.
BEFORE_ANSWER = word_set("""
    a b c d e options choices hint difficulty level topic subject theme chapter lesson unit points value
""")
LANGUAGES = word_set("""
    english german french spanish italian portuguese dutch polish russian japanese chinese korean latin
    greek arabic hebrew turkish swedish czech hindi deutsch englisch französisch spanisch latein français
    anglais allemand espagnol español inglés italiano inglese português nederlands polski русский английский
    日本語 英語 中文 en de fr es it pt nl pl ru ja zh ko
""")
#: They settle no role, but show that a row is a header.
OTHER = word_set("""
    count copies qty quantity kind template power attack defense health points rank suit rarity set tags
    example pronunciation reading country capital year date event group
""")
ALL = OTHER.union(TITLE, TEXT, FLAVOR, TYPE, COST, COLOR, ART, COUNT, MAYBE_COUNT, DESIGNER, FRONT, BACK)
ALL |= LANGUAGES
