package corrupt

import (
	"math/rand/v2"
	"testing"
)

func TestEachFaultComesUpAndNoneLeavesTheTargetAsItWas(t *testing.T) {
	const source, target = "The landlord must reimburse the tenant if it floods badly.", "The landlord must repay the tenant if it floods badly."
	wanted := map[string]bool{
		"The landlord may repay the tenant if it floods badly.":                          false,
		"The landlord must destroy the tenant if it floods badly.":                       false,
		"The tenant must repay the landlord if it floods badly.":                         false,
		"The landlord must repay the tenant.":                                            false,
		"The landlord must repay the tenant if it floods badly before the winter comes.": false,
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		spoiled := Spoil(source, target, "They will destroy it all before the winter comes.", random)
		if wanted[spoiled] = true; spoiled == target {
			t.Fatal("nothing was spoiled")
		}
	}
	for text, seen := range wanted {
		if !seen {
			t.Errorf("never made %q", text)
		}
	}
}
