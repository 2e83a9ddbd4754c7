package heap

// OverBudget is the panic that ends work which has cost too much.
type OverBudget struct{}

// Spend counts n units of work, and panics with OverBudget if there is none left.
func (h *Heap) Spend(n int) {
	if h.Budget -= n + 1; h.Budget < 0 {
		panic(OverBudget{})
	}
}

// Within runs work, and reports whether the budget sufficed.
func Within(work func()) (ok bool) {
	defer func() {
		if r := recover(); r != nil && r != (OverBudget{}) {
			panic(r)
		}
	}()
	work()
	return true
}
