package rings

import "testing"

func TestCompose(t *testing.T) {
	for name, narrow := range map[string]func(*Claim){
		"":         func(*Claim) {},
		"reduce":   func(c *Claim) { c.In = below(3329) },
		"pack":     func(c *Claim) { c.Param = "" },
		"compress": func(c *Claim) { c.Out = func(d int) int64 { return 1<<d + 1 } },
		"add":      func(c *Claim) { c.Out = below(3330) },
	} {
		r := kem()
		claim := r.Claims[name]
		narrow(&claim)
		r.Claims[name] = claim
		if err := r.Compose(); (err == nil) != (name == "") {
			t.Errorf("with a change to %q: %v", name, err)
		}
	}
}
