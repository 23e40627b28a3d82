# Jogo da velha - trabalho de IA (minimax com poda alfa-beta)

VAZIO = ""
PC = "X"
JOGADOR = "O"
INF = 9999


def mostrar(tab):
    for linha in tab:
        print(" | ".join(casa or " " for casa in linha))
    print()


def livres(tab):
    return [(l, c) for l in range(3) for c in range(3) if tab[l][c] == VAZIO]


def ganhou(tab, s):
    trio = [s, s, s]
    for i in range(3):
        if tab[i] == trio or [tab[0][i], tab[1][i], tab[2][i]] == trio:
            return True
    return [tab[0][0], tab[1][1], tab[2][2]] == trio or [tab[0][2], tab[1][1], tab[2][0]] == trio


def poda(tab, vez, alfa, beta):
    if ganhou(tab, PC):
        return 1
    if ganhou(tab, JOGADOR):
        return -1
    casas = livres(tab)
    if not casas:
        return 0

    for l, c in casas:
        tab[l][c] = vez
        if vez == PC:
            alfa = max(alfa, poda(tab, JOGADOR, alfa, beta))
        else:
            beta = min(beta, poda(tab, PC, alfa, beta))
        tab[l][c] = VAZIO
        if alfa >= beta:
            break
    return alfa if vez == PC else beta


def melhor_jogada(tab):
    alfa = -INF
    jogada = None
    for l, c in livres(tab):
        tab[l][c] = PC
        valor = poda(tab, JOGADOR, alfa, INF)
        tab[l][c] = VAZIO
        if valor >= alfa:
            alfa = valor
            jogada = {"linha": l, "coluna": c, "valor": valor}
    return jogada


def jogar():
    tab = [[VAZIO] * 3 for _ in range(3)]
    vez = JOGADOR if input("Quer comecar? (s/n) ") == "s" else PC
    while livres(tab):
        if vez == PC:
            j = melhor_jogada(tab)
            l, c = j["linha"], j["coluna"]
        else:
            l = int(input("Linha (1-3): ")) - 1
            c = int(input("Coluna (1-3): ")) - 1
            if (l, c) not in livres(tab):
                print("Jogada invalida!")
                continue
        tab[l][c] = vez
        mostrar(tab)
        if ganhou(tab, vez):
            print(vez, "ganhou!")
            return
        vez = PC if vez == JOGADOR else JOGADOR
    print("Deu velha!")


jogar()
