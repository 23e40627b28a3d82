import random
import time

GREEN = "\033[92m"
RESET = "\033[0m"

slots = ["1", "2", "3", "4", "5", "6", "7", "8", "9"]
score_card = {"You": 0, "CPU": 0, "Ties": 0}


def Show(s):
    for a in (0, 3, 6):
        print(GREEN + "[" + s[a] + "][" + s[a+1] + "][" + s[a+2] + "]" + RESET)


def Remaining(s):
    return [n for n in range(9) if s[n].isdigit()]


def Victory(s, sign):
    rows = [s[0:3], s[3:6], s[6:9], s[0::3], s[1::3], s[2::3], s[0::4], s[2:7:2]]
    return [sign] * 3 in rows


def Try(s, n, sign):
    copy = list(s)
    copy[n] = sign
    return copy


def MiniMax(s, sign):
    if Victory(s, "O"):
        return 1
    if Victory(s, "X"):
        return -1
    if not Remaining(s):
        return 0
    if sign == "O":
        return max([MiniMax(Try(s, n, "O"), "X") for n in Remaining(s)])
    return min([MiniMax(Try(s, n, "X"), "O") for n in Remaining(s)])


def CpuPick(s):
    # obvious moves dont need the slow search
    for sign in ["X", "O"]:
        for n in Remaining(s):
            if Victory(Try(s, n, sign), sign):
                return n + 1

    ranked = sorted(Remaining(s), key=lambda n: MiniMax(Try(s, n, "O"), "X"), reverse=True)
    return ranked[0] + 1


def OneRound():
    s = list(slots)
    cpu_next = random.random() < 0.5
    print("CPU starts" if cpu_next else "You start")
    while Remaining(s):
        if cpu_next:
            time.sleep(0.7)
            number = CpuPick(s)
            print("CPU picked", number)
            s[number - 1] = "O"
        else:
            Show(s)
            typed = input("Pick a number (1-9): ")
            if not typed.isdigit() or typed not in s:
                print("Nope, pick again")
                continue
            s[int(typed) - 1] = "X"
        if Victory(s, "O") or Victory(s, "X"):
            Show(s)
            return "CPU" if cpu_next else "You"
        cpu_next = not cpu_next
    Show(s)
    return "Ties"


again = "y"
while again == "y":
    score_card[OneRound()] += 1
    print(score_card)
    again = input("Play again? y/n ")
print("thanks for playing")
