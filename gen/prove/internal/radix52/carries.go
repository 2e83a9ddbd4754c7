package radix52

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/bdd"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// uncarried returns limbs that have the same numbers as z, and proves that z is within its bounds.
// Each limb of z must be the low bits of one of them plus a bit, which is the carry from the one below.
func (s *sums) uncarried(z []*term.Term) (limbs []*term.Term) {
	mask := s.Number(limbMask)
	var added []*term.Term
	verdicts := map[*term.Term]*term.Term{}
	for i, t := range z {
		// Modulo 2^52, subtracting the mask adds 1.
		if t.Op != term.And || t.B != mask || t.A.Op != term.Select || t.A.B != s.Plus(t.A.C, -limbMask) {
			s.Blame(t, "value: lane %d of z is not a limb plus a carry, masked", i)
		}
		limb := t.A.C
		limbs, added = append(limbs, limb), append(added, t.A.A)
		// All that matters of a limb is whether it is above the mask, equal to it, or neither.
		above := s.Junk(1)
		verdicts[s.Less(mask, limb)], verdicts[s.IsZero(t.A.B)] = above, s.Apply(term.And, s.Not(above), s.Junk(1))
	}

	cut, prover := replacer(s.Machine, verdicts), bdd.New(&s.Builder, func(t *term.Term, _ int) int { return int(t.ID) })
	for way := range s.ways {
		carry, most := s.Const(1, 0), uint64(0)
		for i := way; i < len(z); i += s.ways {
			if !prover.Equal(cut(added[i]), carry) {
				s.Blame(added[i], "value: lane %d of z may not get the carry from the limb below", i)
			}
			above, equal := cut(s.Less(mask, limbs[i])), cut(s.IsZero(z[i].A.B))
			carry = s.Apply(term.Or, above, s.Apply(term.And, equal, carry))

			limit := uint64(2*limbMask + 1) // so that it carries at most 1
			if i >= s.lanes {
				limit = 0
			} else if i >= s.lanes-s.ways {
				limit = 1<<factorTop - 1
			}
			if bound := s.bound(limbs[i]); bound > limit || bound+most > limit {
				s.Blame(limbs[i], "bound: lane %d may be above %#x before it is masked", i, limit)
			}
			most = (s.bound(limbs[i]) + most) >> limbBits
		}
	}
	return limbs
}
