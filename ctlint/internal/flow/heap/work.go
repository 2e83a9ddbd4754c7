package heap

// OverBudget is the panic that ends a frame.
type OverBudget struct{}

// Spend counts n units of work.
func (m *Heap) Spend(n int) {
	if m.Budget -= n + 1; m.Budget < 0 {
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
