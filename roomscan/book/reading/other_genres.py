"""Genres that are printed beside ours and that roomscan does not solve. The first name of each is the one shown."""

NAMES = """
Akari, Light Up, Bijutsukan, 美術館
Aquapelago
Arrow Sudoku
Balance Loop
Bosanowa, ボサノワ
Calcudoku, KenKen, Kendoku, Mathdoku, TomTom, 賢くなるパズル
Castle Wall
Chocona, Chocolate Block, チョコナ
Choco Banana, チョコバナナ
Cojun, Kojun, コージュン
Consecutive Sudoku, Non-consecutive Sudoku
Country Road, カントリーロード
Crossword, Crosswords, Codeword, クロスワード, ナンクロ
Diagonal Sudoku, Sudoku X, X Sudoku, 対角線ナンプレ
Dosun-Fuwari, ドッスンフワリ
Double Back
Double Choco, ダブルチョコ
Easy as ABC, ABCプレース
Even Odd Sudoku, Odd Even Sudoku
Fillomino, フィルオミノ
Futoshiki, Greater Than Sudoku, 不等式, 不等号ナンプレ
Gokigen Naname, ごきげんななめ
Hanare, Hanaregumi, はなれ組
Hashiwokakero, Hashi, 橋をかけろ
Heyablock, へやブロ
Hidato, Hidoku, Numbrix
Hitori, ひとりにしてくれ
Inshi no Heya, 因子の部屋
Juosan, 縦横さん
Kakuro, Cross Sums, カックロ
Kakurasu
Killer Sudoku, Sumdoku, Sum Sudoku, サムナンプレ, キラーナンプレ
Kropki, Kropki Sudoku
Kurodoko, Kuromasu, 黒どこ, 黒マスはどこだ
Kurotto, クロット
Makaro, マカロ
Masyu, ましゅ
Meandering Numbers
Moon or Sun, 月か太陽
Nagenawa, なげなわ
Nanro, Nanro Signpost, ナンロー
Nondango, ノンダンゴ
Nonogram, Nonograms, Picross, Hanjie, Griddlers, お絵かきロジック, ののぐらむ, イラストロジック
Numberlink, Arukone, ナンバーリンク
Nurikabe, ぬりかべ
Nurimaze, Nurimeizu, ぬりめいず
Nurimisaki, ぬりみさき
Nuritwin, ぬりツイン
Paintarea, ペイントエリア
Pentominous
Putteria, プッテリア
Renban, Renban Madoguchi, 連番窓口
Sashigane, さしがね
Shakashaka, シャカシャカ
Shikaku, 四角に切れ
Shimaguni, 島国
Skyscrapers, Skyscraper Sudoku, ビルディング
Slitherlink, スリザーリンク
Stostone, Sto-Stone, ストストーン
Sukoro, 数コロ
Takuzu, Binairo, Binary Puzzle
Tapa
Tatamibari, タタミバリ
Tentai Show, Spiral Galaxies, 天体ショー
Thermo Sudoku, Thermometer Sudoku
Tilepaint, タイルペイント
Toichika, 遠い誓い
Usowan, Uso-one, ウソワン
Windoku, Hyper Sudoku
Word Search, Wordsearch
Yajilin, Yajirin, Regional Yajilin, ヤジリン, ヘヤジリン
Yajisan-Kazusan, やじさんかずさん
Yin-Yang, しろまるくろまる
Yosenabe, よせなべ
"""
# Everyday words too, which may as well be the name of one puzzle.
EVERYDAY_NAMES = """
Aquarium
Battleships, バトルシップ
Bridges
Cave, Corral
Chocolate
Detour
Dominosa, Dominoes
Galaxies
Islands
Keen
Killer
Magnets
Minesweeper, マインスイーパ
Snake
Statue Park
Tents
Thermometers
Towers
"""
