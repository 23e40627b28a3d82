import tkinter as tk
from tkinter import messagebox


class TicTacToeApp:
    def __init__(self, master):
        self.master = master
        master.title("Tic Tac Toe - AI")
        self.cells = [["" for _ in range(3)] for _ in range(3)]
        self.buttons = {}
        for r in range(3):
            for c in range(3):
                btn = tk.Button(master, text="", font=("Helvetica", 32), width=4, height=2,
                                command=lambda r=r, c=c: self.on_click(r, c))
                btn.grid(row=r, column=c)
                self.buttons[r, c] = btn

    def place(self, r, c, mark):
        self.cells[r][c] = mark
        self.buttons[r, c].config(text=mark, fg="navy" if mark == "X" else "firebrick")

    def on_click(self, r, c):
        if self.cells[r][c]:
            return
        self.place(r, c, "X")
        if not self.finished():
            self.computer_turn()
            self.finished()

    def open_cells(self):
        return [(r, c) for r in range(3) for c in range(3) if not self.cells[r][c]]

    def outcome(self):
        g = self.cells
        for i in range(3):
            if g[i][0] == g[i][1] == g[i][2] != "":
                return g[i][0]
            if g[0][i] == g[1][i] == g[2][i] != "":
                return g[0][i]
        if g[0][0] == g[1][1] == g[2][2] != "" or g[0][2] == g[1][1] == g[2][0] != "":
            return g[1][1]
        return None if self.open_cells() else "Tie"

    def search(self, maximizing, alpha, beta):
        result = self.outcome()
        if result is not None:
            return {"O": 1, "X": -1, "Tie": 0}[result]

        if maximizing:
            value = float("-inf")
            for r, c in self.open_cells():
                self.cells[r][c] = "O"
                value = max(value, self.search(False, alpha, beta))
                self.cells[r][c] = ""
                alpha = max(alpha, value)
                if beta <= alpha:
                    break
            return value

        value = float("inf")
        for r, c in self.open_cells():
            self.cells[r][c] = "X"
            value = min(value, self.search(True, alpha, beta))
            self.cells[r][c] = ""
            beta = min(alpha, value)
            if beta <= alpha:
                break
        return value

    def computer_turn(self):
        top, target = float("-inf"), None
        for r, c in self.open_cells():
            self.cells[r][c] = "O"
            value = self.search(False, float("-inf"), float("inf"))
            self.cells[r][c] = ""
            if value > top:
                top, target = value, (r, c)
        self.place(target[0], target[1], "O")

    def finished(self):
        result = self.outcome()
        if result is None:
            return False
        messagebox.showinfo("Game over", "It's a tie!" if result == "Tie" else f"{result} wins!")
        for r, c in self.buttons:
            self.place(r, c, "")
        return True


if __name__ == "__main__":
    root = tk.Tk()
    app = TicTacToeApp(root)
    root.mainloop()
