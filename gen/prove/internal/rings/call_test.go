package rings

import (
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

func TestCompose(t *testing.T) {
	for name, narrow := range map[string]func(*spec.RingClaim){
		"":         func(*spec.RingClaim) {},
		"reduce":   func(c *spec.RingClaim) { c.In = spec.Below(3329) },
		"pack":     func(c *spec.RingClaim) { c.Param = "" },
		"compress": func(c *spec.RingClaim) { c.Out = func(d int) int64 { return 1<<d + 1 } },
		"add":      func(c *spec.RingClaim) { c.Out = spec.Below(3330) },
	} {
		r := spec.KEMRing()
		claim := r.Claims[name]
		narrow(&claim)
		r.Claims[name] = claim
		if err := Compose(r); (err == nil) != (name == "") {
			t.Errorf("with a change to %q: %v", name, err)
		}
	}
}
