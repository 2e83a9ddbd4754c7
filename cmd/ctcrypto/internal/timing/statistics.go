package timing

import (
	"math"
	"slices"
)

// crops are the percentiles at which the times are cropped, one for each test.
// Interruptions only add time, so a low crop sees a small, steady difference,
// and a high one a large, rare difference.
var crops = [...]float64{25, 50, 75, 90, 99, 99.9, 100}

const (
	falseAlarms = 0.001 // the chance that any test of a whole run passes the threshold by luck
	maxClasses  = 6
)

// Threshold returns the |t| above which a difference is suspect, when so many
// operations are timed. It shares falseAlarms among all their tests (Bonferroni).
func Threshold(operations int) float64 {
	tests := float64(operations * (maxClasses - 1) * len(crops))
	return max(4.5, math.Sqrt2*math.Erfcinv(falseAlarms/tests))
}

// moments are the count, sum and sum of squares of some times. Those lie around
// zero, so the variance does not cancel.
type moments struct{ n, sum, squares float64 }

func (m *moments) add(x float64) { m.n, m.sum, m.squares = m.n+1, m.sum+x, m.squares+x*x }

func (m moments) mean() float64 { return m.sum / m.n }

func (m moments) varianceOfMean() float64 { return max(0, m.squares-m.sum*m.mean()) / (m.n - 1) / m.n }

// welch returns the standard error of the difference of two means, and its
// degrees of freedom.
func welch(a, b moments) (stdErr, freedom float64) {
	u, v := a.varianceOfMean(), b.varianceOfMean()
	if u+v == 0 {
		return 0, a.n + b.n - 2
	}
	return math.Sqrt(u + v), (u + v) * (u + v) / (u*u/(a.n-1) + v*v/(b.n-1))
}

// normalized returns the normal deviate that is as rare as Student's t, by
// Wallace's approximation, so that one threshold serves for any number of
// samples. With thousands it is t itself. student is its inverse.
func normalized(t, freedom float64) float64 {
	return math.Copysign(math.Sqrt((freedom-0.5)*math.Log1p(t*t/freedom)), t)
}

func student(z, freedom float64) float64 { return math.Sqrt(freedom * math.Expm1(z*z/(freedom-0.5))) }

// A Comparison is of one class with the first. Times are in nanoseconds a call.
type Comparison struct {
	Class      string
	T          float64 // the largest at any crop; positive if this class is the slower
	Difference float64 // as the highest crop that passes the threshold estimates it, if any does
	Resolution float64 // the steady difference at which some crop's t would reach the threshold
}

// compare tests each class against the first.
//
// A time above a crop is lowered to it, not dropped. So a class keeps its count
// however slow it is, and a steady difference d moves its mean by d times the
// share of times below the crop, whence Difference and Resolution.
func compare(s series, threshold float64) []Comparison {
	result := make([]Comparison, len(s.names)-1)
	for i := range result {
		result[i] = Comparison{Class: s.names[i+1], Resolution: math.Inf(1)}
	}
	for _, limit := range limits(s.times) {
		var byClass [maxClasses]moments
		below := 0
		for i, t := range s.times {
			if t < limit {
				below++
			} else {
				t = limit
			}
			byClass[s.classes[i]].add(float64(t))
		}
		if below == 0 {
			continue
		}
		share := float64(below) / float64(len(s.times))
		for i := range result {
			c, difference := &result[i], byClass[i+1].mean()-byClass[0].mean()
			stdErr, freedom := welch(byClass[i+1], byClass[0])
			t := normalized(difference/stdErr, freedom)
			if math.Abs(t) > math.Abs(c.T) {
				c.T = t
			}
			if math.Abs(t) > threshold && t*c.T > 0 {
				c.Difference = difference / share
			}
			if stdErr > 0 { // else the clock is too coarse for this crop to say
				c.Resolution = min(c.Resolution, student(threshold, freedom)*stdErr/share)
			}
		}
	}
	return result
}

// limits returns the time at each crop, from an even selection of all classes' times.
func limits(times []float32) (at [len(crops)]float32) {
	var some []float32
	for i := 0; i < len(times); i += 1 + len(times)/20000 {
		some = append(some, times[i])
	}
	some = append(some, slices.Max(times))
	slices.Sort(some)
	for i, percentile := range crops {
		at[i] = some[int(percentile/100*float64(len(some)-1))]
	}
	return at
}
