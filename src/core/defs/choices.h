/* The names of the enumerations' values. Each table ends with a null name. */
#ifndef FR_DEFS_CHOICES_H
#define FR_DEFS_CHOICES_H

#include "fray/schema.h"

extern const fray_choice fr_affects_choices[];
extern const fray_choice fr_aura_end_choices[];
extern const fray_choice fr_aura_kind_choices[];
extern const fray_choice fr_behavior_choices[];
extern const fray_choice fr_combat_state_choices[];
extern const fray_choice fr_damage_type_choices[];
extern const fray_choice fr_defeat_choices[];
extern const fray_choice fr_effect_type_choices[];
extern const fray_choice fr_emotion_choices[];
extern const fray_choice fr_instance_choices[];
extern const fray_choice fr_maneuver_choices[];
extern const fray_choice fr_movement_choices[];
extern const fray_choice fr_posture_choices[];
extern const fray_choice fr_quest_status_choices[];
extern const fray_choice fr_recipient_choices[];
extern const fray_choice fr_role_choices[];
extern const fray_choice fr_shape_choices[];
extern const fray_choice fr_specialty_choices[];
extern const fray_choice fr_stance_choices[];
extern const fray_choice fr_style_choices[];
extern const fray_choice fr_target_choices[];
extern const fray_choice fr_targeting_choices[];
extern const fray_choice fr_temper_choices[];
extern const fray_choice fr_trigger_target_choices[];
extern const fray_choice fr_trigger_type_choices[];

/* Null if the table has no such value. */
const char *fr_choice_name(const fray_choice *choices, int value);

#endif
