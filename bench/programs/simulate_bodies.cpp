// Simulates a cart, a pendulum and a bullet that run into stacked boxes, and
// queries the resulting world.
#include "box2d/box2d.h"
#include <cstdio>
#include <cstdlib>

namespace {
constexpr int StepCount = 45;

/// Counts contacts and the fixtures that queries report.
struct EventCounter : b2ContactListener, b2QueryCallback, b2RayCastCallback {
  int ContactCount = 0, OverlapCount = 0, RayHitCount = 0;

  void BeginContact(b2Contact *) override { ++ContactCount; }
  bool ReportFixture(b2Fixture *) override { return ++OverlapCount; }
  float ReportFixture(b2Fixture *, const b2Vec2 &, const b2Vec2 &,
                      float) override {
    ++RayHitCount;
    return 1;
  }
};
} // namespace

static b2Body *addBody(b2World &World, const b2Shape &Shape, b2Vec2 Position,
                       b2BodyType Type = b2_dynamicBody) {
  b2BodyDef Definition;
  Definition.type = Type;
  Definition.position = Position;
  b2Body *Body = World.CreateBody(&Definition);
  Body->CreateFixture(&Shape, /*density=*/1);
  return Body;
}

static b2Body *addBox(b2World &World, b2Vec2 Position, float HalfWidth) {
  b2PolygonShape Box;
  Box.SetAsBox(HalfWidth, 0.5f);
  return addBody(World, Box, Position);
}

static b2Body *addDisk(b2World &World, b2Vec2 Position) {
  b2CircleShape Disk;
  Disk.m_radius = 0.4f;
  return addBody(World, Disk, Position);
}

static b2Body *addGround(b2World &World) {
  const b2Vec2 Outline[] = {{15, 3}, {8, 0}, {-8, 0}, {-15, 1}};
  b2ChainShape Chain;
  Chain.CreateChain(Outline, 4, {16, 3}, {-16, 1});
  return addBody(World, Chain, {0, 0}, b2_staticBody);
}

static void addCart(b2World &World) {
  b2Body *Chassis = addBox(World, {-5, 1.1f}, 1.5f);
  for (float X = -6; X < -3; X += 2) {
    b2Body *Wheel = addDisk(World, {X, 0.4f});
    b2WheelJointDef Axle;
    Axle.Initialize(Chassis, Wheel, Wheel->GetPosition(), {0, 1});
    b2LinearStiffness(Axle.stiffness, Axle.damping, 4, 0.7f, Chassis, Wheel);
    Axle.enableMotor = true;
    Axle.motorSpeed = -20;
    Axle.maxMotorTorque = 30;
    World.CreateJoint(&Axle);
  }
}

static void addPendulum(b2World &World, b2Body *Ground) {
  b2Body *Arm = addBox(World, {4, 5}, 1);
  b2RevoluteJointDef Hinge;
  Hinge.Initialize(Ground, Arm, {3, 5});
  World.CreateJoint(&Hinge);
  b2Body *Weight = addDisk(World, {6, 5});
  b2DistanceJointDef Rod;
  Rod.Initialize(Arm, Weight, {5, 5}, Weight->GetPosition());
  World.CreateJoint(&Rod);
}

static void simulateWorld() {
  EventCounter Counter;
  b2World World({0, -10});
  World.SetContactListener(&Counter);
  addPendulum(World, addGround(World));
  addCart(World);
  for (int Row = 0; Row < 3; ++Row)
    for (int Column = Row; Column < 3; ++Column)
      addBox(World, {1.1f * Column - 0.55f * Row, 0.52f + 1.02f * Row}, 0.5f);
  const b2Vec2 Corners[] = {{0, 0.6f}, {-0.5f, 0}, {0.5f, 0}, {0, -0.3f}};
  b2PolygonShape Kite;
  Kite.Set(Corners, 4);
  addBody(World, Kite, {9, 1.5f});
  b2Body *Bullet = addDisk(World, {-12, 2.6f});
  Bullet->SetBullet(true);
  Bullet->SetLinearVelocity({60, 0});

  for (int Step = 0; Step < StepCount; ++Step) {
    World.Step(1.0f / 30, /*velocityIterations=*/4, /*positionIterations=*/2);
    if (Step == StepCount / 2)
      World.DestroyBody(Bullet);
  }
  World.QueryAABB(&Counter, {{-2, 0}, {6, 4}});
  World.RayCast(&Counter, {-14, 0.5f}, {14, 0.7f});
  std::printf("%d contacts, %d overlaps, %d ray hits\n", Counter.ContactCount,
              Counter.OverlapCount, Counter.RayHitCount);
  for (b2Body *Body = World.GetBodyList(); Body; Body = Body->GetNext())
    std::printf("%a %a %a\n", Body->GetPosition().x, Body->GetPosition().y,
                Body->GetAngle());
}

int main(int ArgumentCount, char **Arguments) {
  for (int Round = std::atoi(Arguments[ArgumentCount - 1]); Round > 0; --Round)
    simulateWorld();
}
