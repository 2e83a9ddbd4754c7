package timing

import (
	"math"
	"math/rand/v2"
	"testing"
)

// A machine makes up times of about 1,000 ns, with drift and interruptions.
type machine struct {
	*rand.Rand
	jitter, step float64
}

func newMachine(seed uint64) machine { return machine{rand.New(rand.NewPCG(seed, 1)), 20, 10} }

// run returns a series of three classes, of which the last takes extra time.
func (m machine) run(samples int, extra func() float64) series {
	s := series{names: []string{"random", "fixed", "zero"}, typical: 1000}
	classes, times := make([]uint8, 3*perRound), make([]float32, 3*perRound)
	for len(s.times) < samples {
		drift := 300 * m.Float64()
		for i, position := range m.Perm(len(classes)) {
			classes[i] = uint8(position % 3)
			t := 1000 + drift + m.jitter*m.ExpFloat64()
			if m.IntN(500) == 0 {
				t += 1e6 * m.Float64()
			}
			if classes[i] == 2 {
				t += extra()
			}
			times[i] = float32(m.step * math.Floor(t/m.step+m.Float64()))
		}
		s.addRound(classes, times)
	}
	return s
}

func steady(ns float64) func() float64 { return func() float64 { return ns } }

func (m machine) decide(samples int, extra func() float64) Result {
	return decide(func(b Budget) series { return m.run(b.Samples, extra) }, Budget{Samples: samples}, Threshold(1))
}

func TestFormulas(t *testing.T) {
	var a, b moments
	for _, x := range []float64{1, 2, 3, 4, 5} {
		a.add(x)
		b.add(2 * x)
	}
	stdErr, freedom := welch(a, b)
	for name, c := range map[string][2]float64{
		"standard error":          {stdErr, math.Sqrt(0.5 + 2)},
		"freedom":                 {freedom, 6.25 / (0.25/4 + 4.0/4)},
		"t of 0.1% at 20 degrees": {normalized(-3.850, 20), -3.291},
		"its inverse":             {student(3.291, 20), 3.850},
		"least threshold":         {Threshold(1), 4.5},
		"threshold of 3,500":      {Threshold(100), 5.13},
	} {
		if math.Abs(c[0]-c[1]) > 0.01 {
			t.Errorf("%s: %v, want %v", name, c[0], c[1])
		}
	}
}

func TestNoFalseAlarms(t *testing.T) {
	for seed := range uint64(100) {
		for _, samples := range []int{1, 2000} {
			if c := worst(compare(newMachine(seed).run(samples, steady(0)), 4.5)); math.Abs(c.T) > 4.5 {
				t.Errorf("seed %d, %d samples: %+v", seed, samples, c)
			}
		}
	}
}

func TestResolutionIsHonest(t *testing.T) {
	for _, samples := range []int{500, 20000} {
		m := newMachine(1)
		clean := m.decide(samples, steady(0))
		if clean.Verdict != Steady || clean.Repeated {
			t.Fatalf("no difference: %+v", clean)
		}
		for _, d := range []float64{2 * clean.Resolution, -2 * clean.Resolution} {
			if r := m.decide(samples, steady(d)); r.Verdict != Leak || r.Worst.Class != "zero" || math.Abs(r.Worst.Difference/d-1) > 0.5 {
				t.Errorf("a difference of %.2f: %+v", d, r)
			}
		}
		if r := m.decide(samples, steady(clean.Resolution/4)); r.Verdict != Steady {
			t.Errorf("a quarter of the resolution, %.2f: %+v", clean.Resolution, r)
		}
	}
}

func TestVerdicts(t *testing.T) {
	m := newMachine(2)
	inTurn := func(differences ...float64) Result {
		return decide(func(b Budget) series {
			d := differences[0]
			differences = differences[1:]
			return m.run(b.Samples, steady(d))
		}, Budget{Samples: 3000}, 4.5)
	}
	rare := func() float64 { return 500 * float64(m.IntN(50)/49) }
	for name, c := range map[string]struct {
		got  Result
		want Verdict
	}{
		"twice":                 {inTurn(30, 30), Leak},
		"only once":             {inTurn(30, 0), Steady},
		"in two directions":     {inTurn(30, -30), Noisy},
		"rare":                  {m.decide(20000, rare), Leak},
		"huge, in few samples":  {m.decide(1, steady(1e4)), Leak},
		"a loud machine":        {machine{m.Rand, 1e5, 10}.decide(3000, steady(30)), Noisy},
		"a clock that is stuck": {machine{m.Rand, 20, 1e15}.decide(3000, steady(30)), Noisy},
	} {
		if c.got.Verdict != c.want {
			t.Errorf("%s: %+v, want verdict %d", name, c.got, c.want)
		}
	}
}
