description: Leave out the samples that lie far from all others of their condition.
type: boolean
default: true
