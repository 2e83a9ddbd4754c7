package term

// A table has the terms that are made, by their expressions. Looking them up is most of a
// proof's work, and a map takes three times as long.
type table struct {
	slots []*Term
	count int
}

func (e *expression) hash() uint64 {
	const odd = 0x9e3779b97f4a7c15
	h := (e.K*odd ^ e.K>>32 ^ uint64(e.Op)<<8 ^ uint64(e.Width)) * odd
	for _, operand := range [...]*Term{e.A, e.B, e.C} {
		if operand != nil {
			h = (h>>29 ^ h ^ uint64(operand.ID)) * odd
		}
	}
	if e.shape != nil {
		h = (h>>29 ^ h ^ e.shape.number) * odd
	}
	return h >> 32
}

// find returns the slot that has e's term, or else the empty one for it.
func (t *table) find(e *expression) **Term {
	if 2*t.count >= len(t.slots) {
		old := t.slots
		t.slots = make([]*Term, max(4*len(old), 1024))
		for _, made := range old {
			if made != nil {
				*t.find(&made.expression) = made
			}
		}
	}
	for i, mask := e.hash(), uint64(len(t.slots)-1); ; i++ {
		if slot := &t.slots[i&mask]; *slot == nil || (*slot).expression == *e {
			return slot
		}
	}
}
