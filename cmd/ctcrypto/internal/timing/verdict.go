package timing

import (
	"cmp"
	"math"
	"slices"
)

// A Verdict is what the measurements say of an operation.
type Verdict int

const (
	Steady Verdict = iota // no class differed
	Leak                  // one class differed, in the same direction, in two runs
	Noisy                 // a large difference could have been missed
)

// coarsest is the share of an operation's time that a run must be able to see.
const coarsest = 0.25

// A Result is a verdict, with the figures of the last run.
type Result struct {
	Verdict    Verdict
	Repeated   bool // the first run was suspect or noisy
	Samples    int
	Time       float64    // nanoseconds a call
	Resolution float64    // the worst of any class
	Worst      Comparison // the class that leaked, or else the one with the largest |t|
}

// Measure times an operation. If that run is suspect or noisy, an independent
// one of twice the length decides.
func Measure(op Operation, budget Budget, threshold float64) Result {
	return decide(func(b Budget) series { return sample(op, b) }, budget, threshold)
}

func decide(run func(Budget) series, budget Budget, threshold float64) Result {
	result, first := summarize(run(budget), threshold)
	if result.Verdict == Steady && math.Abs(result.Worst.T) <= threshold {
		return result
	}
	result, second := summarize(run(Budget{2 * budget.Samples, 2 * budget.Time}), threshold)
	result.Repeated = true
	var confirmed []Comparison
	for i, c := range second {
		if t := first[i].T; min(t, c.T) > threshold || max(t, c.T) < -threshold {
			confirmed = append(confirmed, c)
		}
	}
	if confirmed != nil {
		result.Verdict, result.Worst = Leak, worst(confirmed)
	} else if math.Abs(result.Worst.T) > threshold {
		result.Verdict = Noisy // the two runs disagree, and the longer is not clean
	}
	return result
}

func summarize(s series, threshold float64) (Result, []Comparison) {
	comparisons := compare(s, threshold)
	result := Result{Samples: len(s.times), Time: s.typical, Worst: worst(comparisons)}
	for _, c := range comparisons {
		result.Resolution = max(result.Resolution, c.Resolution)
	}
	if result.Resolution > coarsest*result.Time {
		result.Verdict = Noisy
	}
	return result, comparisons
}

func worst(comparisons []Comparison) Comparison {
	return slices.MaxFunc(comparisons, func(a, b Comparison) int { return cmp.Compare(math.Abs(a.T), math.Abs(b.T)) })
}
