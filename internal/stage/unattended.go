package stage

// Unattended is embedded by a widget that has work to do even if it never gets the focus, and so is
// of no use outside Route.
type Unattended struct{}

func (Unattended) unattended() {}

// IsUnattended reports whether w embeds [Unattended].
func IsUnattended(w Widget) bool {
	_, ok := w.(interface{ unattended() })
	return ok
}
