/* What a metered C or C++ source calls. many.c has the rest. */
extern int dripstone_edit;
void dripstone_enter(int loop);
void dripstone_tick(int body);
