(* A program that holds a tree against the definition of EC², in exact rationals, with a proof that
   what it accepts meets that definition. *)

From Coq Require Import List Arith QArith Qreals Reals Lra Lia Bool.
From Labelproof Require Export Proofs.Search.Exact.
From Labelproof Require Import Spec.Submodular Proofs.Sums Proofs.Search.Sides.
From Labelproof Require Import Proofs.Submodular.Potentials Proofs.Submodular.Edges.
Import ListNotations.
Local Open Scope R_scope.

Fixpoint exact_edges (w : row -> Q) (class : row -> nat) (V : list row) : Q :=
  match V with
  | [] => 0%Q
  | h :: rest =>
      Qred (w h * exact_sum (fun g => if (class h =? class g)%nat then 0 else w g) rest
            + exact_edges w class rest)%Q
  end.

Lemma exact_edges_real w class V : Q2R (exact_edges w class V) = edges (as_real w) class V.
Proof.
  induction V as [| h V IH]; [now rewrite edges_nil; apply Q2R_zero |]. cbn [exact_edges].
  rewrite edges_cons, (Qeq_eqR _ _ (Qred_correct _)), Q2R_plus, Q2R_mult, IH, exact_sum_real.
  do 2 f_equal. apply sum_ext. intros g _. unfold as_real. now destruct (_ =? _); rewrite ?Q2R_zero.
Qed.

Definition exact_gain w class V x : Q :=
  let all := exact_edges w class V in
  let part b := (exact_sum w (side x b V) * (all - exact_edges w class (side x b V)))%Q in
  (part true + part false) / exact_sum w V.

Lemma exact_gain_real w class V x : Q2R (exact_gain w class V x) = cut_gain (as_real w) class V x.
Proof.
  unfold exact_gain.
  now rewrite Q2R_quotient, Q2R_plus, !Q2R_mult, !Q2R_minus, !exact_edges_real, !exact_sum_real.
Qed.

Fixpoint is_ec2 m (w : row -> Q) (class : row -> nat) (c : nat -> Q) T (V : list row) : bool :=
  match T with
  | Leaf named => existsb (same_row named) V && forallb (fun h => class h =? class named) V
  | Ask x no yes =>
      existsb (fun g => existsb (fun h => negb (class g =? class h)) V) V &&
      scores_best m (fun y => exact_gain w class V y / c y)%Q x &&
      is_ec2 m w class c no (side x false V) && is_ec2 m w class c yes (side x true V)
  end.

Lemma is_ec2_sound m w class c H T : (forall h, In h H -> length h = m) -> forall A V,
  left_by H A V -> is_ec2 m w class c T V = true ->
  ec2_greedy (as_real w) class (as_real c) H T A V.
Proof.
  intros Len. induction T as [g | x no IHno yes IHyes]; intros A V Left.
  - intros [Hg%listed_row Same]%andb_prop. rewrite forallb_forall in Same. split; [easy |].
    now intros h Hh%Same%Nat.eqb_eq.
  - intros [[[Mix Best]%andb_prop No]%andb_prop Yes]%andb_prop. cbn [ec2_greedy].
    repeat split; auto using left_by_side.
    + apply existsb_exists in Mix as (g & Hg & (h & Hh & D%negb_true_iff)%existsb_exists).
      apply Nat.eqb_neq in D. eauto.
    + intros y. rewrite !(gain_fall _ H _ _ _ _ _ (cut_measures _ class H) Left). revert Best y.
      apply (scores_best_sound m _ x (fun y => cut_gain (as_real w) class V y / as_real c y)).
      * intros y. now rewrite Q2R_quotient, exact_gain_real.
      * assert (L : forall h, In h V -> length h = m)
          by (intros h Hh%(left_by_incl _ _ _ Left); auto).
        intros y Hy. unfold cut_gain, fall.
        destruct (past_the_end m y V L Hy) as [-> ->], (past_the_end m m V L (le_n m)) as [-> ->].
        simpl. lra.
Qed.

(** In turn: the rows are a table, the costs are positive, and the tree is one of EC². Then come
    the checks of its cost. *)
Definition check_ec2 m rows weights classes costs T (mean worst : Q) : list bool :=
  let w := listed 0%Q rows weights in
  is_table m w rows :: forallb is_positive costs ::
  is_ec2 m w (listed 0%nat rows classes) (listed_cost costs) T rows ::
  check_cost rows weights classes costs T (Some (mean, worst)).

(** What that program accepts meets the definitions that the theorems are about. *)
Definition check_ec2_sound : Prop :=
  forall m rows weights classes costs T mean worst,
  all_true (check_ec2 m rows weights classes costs T mean worst) ->
  let P := as_real (listed 0%Q rows weights) in let c := as_real (listed_cost costs) in
  weighted_table m P rows /\ (forall x, 0 < c x) /\
  ec2_greedy P (listed 0%nat rows classes) c rows T [] rows /\ mean_cost P c T rows = Q2R mean.

Theorem check_ec2_sound_proof : check_ec2_sound.
Proof.
  intros m rows weights classes costs T mean worst.
  intros [Tab%is_table_sound [Costs [G Cost]%andb_prop]%andb_prop]%andb_prop.
  split; [easy |]. split; [| split].
  - intros x. apply is_positive_real. rewrite forallb_forall in Costs. unfold listed_cost.
    destruct (nth_in_or_default x costs 1%Q) as [| ->]; auto.
  - apply (is_ec2_sound m); [apply Tab | easy ..].
  - apply (check_cost_sound_proof rows weights classes costs T (Some (mean, worst)) Cost).
Qed.
